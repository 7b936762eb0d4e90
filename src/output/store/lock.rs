//! Makes two runs on one output folder take turns. The lock ends with its handle or its process.

use std::fs::File;
use std::io;
use std::path::Path;

/// Waits for the lock. It is on the folder itself, so there is no file to leave behind.
#[cfg(not(windows))]
pub fn acquire(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    handle.lock()?;
    Ok(handle)
}

/// Waits for the lock. Windows cannot lock a folder, but it deletes a file with its last handle.
#[cfg(windows)]
pub fn acquire(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options
        .write(true)
        .create(true)
        .share_mode(0)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let mut denials = 0;
    loop {
        match options.open(folder.join(".llmsgen-lock")) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {}
            // Access is also denied for the moment in which the file is being deleted.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && denials < 10 => {
                denials += 1
            }
            result => return result,
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}
