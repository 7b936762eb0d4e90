//! Lists that count in letters or Roman numerals.

use super::names;
use crate::html::Node;

/// How a list counts, as the `type` attribute would say it. `None` for digits.
pub fn style(list: Node<'_>) -> Option<char> {
    let own = |node: Node<'_>| {
        let values = node.style().filter(|(name, _)| name.contains("list-style"));
        let in_style = values.flat_map(|(_, value)| value.split_whitespace());
        // As `lower-alpha`, `list-lower-alpha` or `list-[lower-alpha]`.
        let in_class = node.classes().map(|class| {
            class
                .trim_start_matches("list-")
                .trim_start_matches("style-")
                .trim_matches(['[', ']'])
        });
        let mut names = in_style
            .chain(node.attr("type"))
            .chain(in_class.filter(|class| class.len() > 1));
        names.find_map(names::numbering)
    };
    list.elements().next().and_then(own).or_else(|| own(list))
}

/// As a browser does, it falls back on digits for a number that the style cannot write.
pub fn spell(number: u32, style: char) -> String {
    let spelled = match (style.to_ascii_lowercase(), number) {
        ('a', 1..) => letters(number),
        ('i', 1..4000) => roman(number),
        _ => number.to_string(),
    };
    if style.is_uppercase() {
        spelled.to_uppercase()
    } else {
        spelled
    }
}

fn letters(number: u32) -> String {
    let last = char::from(b'a' + ((number - 1) % 26) as u8);
    match (number - 1) / 26 {
        0 => last.into(),
        rest => format!("{}{last}", letters(rest)),
    }
}

fn roman(mut number: u32) -> String {
    #[rustfmt::skip]
    const NUMERALS: [(u32, &str); 13] = [
        (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
        (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
    ];
    let mut spelled = String::new();
    for (value, numeral) in NUMERALS {
        spelled.push_str(&numeral.repeat((number / value) as usize));
        number %= value;
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::spell;

    #[test]
    fn counts_as_a_browser_does() {
        let spelled = [(2, 'a'), (28, 'A'), (1994, 'I'), (0, 'a'), (4000, 'i')]
            .map(|(number, style)| spell(number, style));
        assert_eq!(spelled, ["b", "AB", "MCMXCIV", "0", "4000"]);
    }
}
