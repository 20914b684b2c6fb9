//! From bytes, as editors and spreadsheets save them, to text.

use encoding_rs::EUC_KR;

use super::ParseError;
use super::encoding::{Encoding, marked};

const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip file, such as an .xlsx workbook"),
    (
        b"\xd0\xcf\x11\xe0",
        "an Office file, such as an .xls workbook",
    ),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF-", "a PDF file"),
    (b"\x89PNG", "a picture"),
    (b"\x1f\x8b", "a gzip file"),
];

/// The text of a file in UTF-8, UTF-16, UTF-32, CP949 or Windows-1252, without a byte-order mark.
/// Line ends stay as they are.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ParseError::new(format!(
            "this is {kind}; save the input as plain text or CSV"
        )));
    }
    let (encoding, body) = detect(bytes);
    let text = encoding.read(body).ok_or_else(|| {
        ParseError::new(format!(
            "the input starts as {} but is damaged or cut short; save it again as UTF-8",
            encoding.name()
        ))
    })?;
    match text.find('\0') {
        Some(at) => Err(ParseError::in_text(
            &text,
            at,
            "a zero byte: this is not plain text, or it mixes two encodings",
        )),
        None => Ok(text),
    }
}

/// As [`decode`], but with LF line ends, and nothing is refused. For sources and a folder's files.
#[cfg(any(test, feature = "cli", feature = "dev"))]
pub(crate) fn decode_lossy(bytes: &[u8]) -> String {
    let (encoding, body) = detect(bytes);
    let damaged = || encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let text = encoding.read(body).unwrap_or_else(damaged);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding, and the bytes after the byte-order mark.
pub(super) fn detect(bytes: &[u8]) -> (Encoding, &[u8]) {
    marked(bytes).unwrap_or_else(|| (guess(bytes), bytes))
}

fn guess(bytes: &[u8]) -> Encoding {
    // Data is mostly ASCII, which in UTF-16 has a zero in every other byte.
    let zeros = |from| {
        let every_other = bytes.iter().skip(from).step_by(2);
        every_other.filter(|&&byte| byte == 0).count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    if even.abs_diff(odd) > bytes.len() / 8 {
        return Encoding::Utf16 {
            big_endian: even > odd,
        };
    }
    if str::from_utf8(bytes).is_ok() {
        return Encoding::Utf8;
    }
    // A Western curly quote, dash or no-break space before a letter is also a rare CP949 syllable.
    let western = |byte: &u8| matches!(byte, 0..=0x7f | 0x91..=0x97 | 0xa0);
    let korean = EUC_KR.decode_without_bom_handling_and_without_replacement(bytes);
    if korean.is_some() && !bytes.iter().all(western) {
        Encoding::Cp949
    } else {
        Encoding::Windows1252
    }
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16 { .. } => "UTF-16",
            Self::Utf32 { .. } => "UTF-32",
            Self::Cp949 => "CP949",
            Self::Windows1252 => "Windows-1252",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        assert_eq!(decode_lossy(b"// \xb9\xec\r\nx"), "// 뱀\nx");
        assert_eq!(decode_lossy(b"\xef\xbb\xbfx\r"), "x\n");
        assert_eq!(decode_lossy(b"\xff\xfex\0"), "x");
        assert_eq!(decode_lossy(b"caf\xe9\n"), "café\n");
    }
}
