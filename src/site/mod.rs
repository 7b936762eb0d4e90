//! A folder to pages: the walk, URLs, robots.txt, sitemaps and depth.

pub mod robots;
pub mod sitemap;
