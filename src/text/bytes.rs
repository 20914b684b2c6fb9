//! From bytes, as editors save them, to text. A byte-order mark always decides the encoding.

/// One of our own files, which an editor or a checkout may have saved again. Nothing is guessed.
pub(crate) fn decode_unicode(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit));
        text.collect::<Result<String, _>>()
            .ok()
            .filter(|_| rest.is_empty())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok()?.to_owned(),
    };
    Some(text.replace("\r\n", "\n"))
}

/// UTF-8, or else chardetng's guess. One Hangul word or a few `≤` are too little to tell CP949 by, so
/// the guess leans to Korea if bytes beyond ASCII stand in pairs, as Western ones seldom do.
#[cfg(any(test, feature = "cli", feature = "dev"))]
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    if str::from_utf8(bytes).is_ok() {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let has_pairs = bytes.windows(2).any(|two| two[0].min(two[1]) >= 0x80);
    detector.guess(has_pairs.then_some(b"kr"), Utf8Detection::Deny)
}

/// A user's file, with LF line ends. Nothing is refused.
#[cfg(any(test, feature = "cli", feature = "dev"))]
pub(crate) fn decode_lossy(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_files_decode_as_the_encoding_standard_says() {
        let marks: [&[u8]; 5] = [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb"];
        let texts: [&[u8]; 6] = [
            b"",
            b"a\r\nb",
            b"a\0b",
            b"\xd8\xd8",
            b"\xd8\xd8\xdc\xdc",
            b"\xc3\xa9",
        ];
        for bytes in marks
            .iter()
            .flat_map(|mark| texts.map(|text| [mark, text].concat()))
        {
            let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            let expected = (!is_damaged).then(|| text.replace("\r\n", "\n"));
            assert_eq!(decode_unicode(&bytes), expected, "{bytes:?}");
        }
    }

    #[test]
    fn decodes_what_editors_save() {
        assert_eq!(decode_lossy(b"// \xb9\xec\r\nx"), "// 뱀\nx");
        assert_eq!(decode_lossy(b"\xef\xbb\xbfx\r"), "x\n");
        assert_eq!(decode_lossy(b"\xff\xfex\0"), "x");
        assert_eq!(decode_lossy(b"caf\xe9\n"), "café\n");
        for (encoding, text) in [
            (encoding_rs::EUC_KR, "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 100)"),
            (encoding_rs::EUC_KR, "1 ≤ N ≤ 2×10^5"),
            (encoding_rs::EUC_KR, "13 D\n출력\n9"),
            (
                encoding_rs::SHIFT_JIS,
                "入力は以下の形式で標準入力から与えられる。答えを一行に出力せよ。",
            ),
            (encoding_rs::WINDOWS_1252, "N is at most 2×10^5"),
        ] {
            assert_eq!(decode_lossy(&encoding.encode(text).0), text);
        }
    }
}
