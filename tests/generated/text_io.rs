//! Random files under random steps of reading and writing, and numbers to and from text. The steps
//! themselves are in text_io.inc.

use crate::comparison::compare_with_fpc;
use crate::program::Program;
use crate::random::Random;

const CASES: usize = 250;

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..1, program);
}

fn program(seed: u64) -> Program {
    let random = &mut Random::new(seed);
    let kinds = [text_file, binary_file, parsing, writing];
    let groups = kinds.into_iter().enumerate().map(|(index, kind)| {
        let cases: String = (0..CASES).map(|_| kind(random) + ";\n").collect();
        format!("procedure Group{index};\nbegin\n{cases}end;\n")
    });
    let groups: String = groups.collect();
    let main = "begin MaskFloatTraps; Group0; Group1; Group2; Group3 end.";
    Program::new([include_str!("text_io.inc"), &groups, main].concat())
}

fn words(list: &'static str) -> Vec<&'static str> {
    list.split_whitespace().collect()
}

fn literal(text: &str) -> String {
    text.bytes().fold("''".into(), |literal, byte| format!("{literal}#{byte}"))
}

/// Something like a number or a name.
fn token(random: &mut Random) -> String {
    let parts = words(
        "0 1 7 00 12 127 128 255 256 65536 2147483647 2147483648 4294967296 9223372036854775807 \
         9223372036854775808 18446744073709551615 18446744073709551616 - + . .5 0.125 e E3 e-2 $ x 0x \
         & % F ff 101 inf Nan red Green blue ,",
    );
    (0..=random.pick(&[0, 0, 0, 1, 1, 2])).map(|_| random.pick(&parts)).collect()
}

fn blank(random: &mut Random) -> &'static str {
    random.pick(&[
        " ", " ", " ", "\n", "\n", "\n", "\r\n", "\r", "\t", "  ", "\n\n", "\x1A", "\0", "",
    ])
}

fn content(random: &mut Random) -> String {
    let piece = |random: &mut Random| match random.below(5) {
        0 | 1 => token(random) + blank(random),
        2 => blank(random).into(),
        3 => random.below(1000).to_string() + blank(random),
        _ => random.below(100).to_string(),
    };
    (0..random.below(7)).map(|_| piece(random)).collect()
}

fn text_file(random: &mut Random) -> String {
    let reading = words(
        "sChar sWideChar sShort sLine sWideLine sChars sByte sInteger sInt64 sQWord sDouble sCurrency \
         sColour sPair sReadLn sEof sEoln sSeekEof sSeekEoln",
    );
    let others = words("sOpen sCreate sAppend sClose sFlush sErase sRename sWrite sWrite sWriteLn");
    let (content, rarity) = (literal(&content(random)), random.pick(&[2, 30]));
    let step = |random: &mut Random| {
        let choices = if random.one_in(rarity) { &others } else { &reading };
        random.pick(choices)
    };
    let steps: Vec<_> = (0..=random.below(9)).map(|_| step(random)).collect();
    let (buffer_size, ends_at_ctrl_z) = (random.pick(&[1, 2, 5, 256, 256]), random.one_in(4));
    format!("TryText({content}, {buffer_size}, {ends_at_ctrl_z}, [{}])", steps.join(", "))
}

fn binary_file(random: &mut Random) -> String {
    let choices = words(
        "sOpen sCreate sClose sErase sRename sSeek sSeek sTruncate sPosition sSize sEof sRead sRead \
         sCountedRead sWrite sWrite",
    );
    let count = 1 + random.below(9);
    let steps: Vec<_> = (1..count).map(|_| format!(", {}", random.pick(&choices))).collect();
    let counts: Vec<_> = (0..count).map(|_| random.below(6).to_string()).collect();
    let (content, steps, counts) = (literal(&content(random)), steps.concat(), counts.join(", "));
    let (mode, size) = (random.pick(&[0, 1, 2, 2, 2, 66]), random.pick(&[0, 0, 1, 2, 3]));
    format!("TryBinary({content}, {mode}, {size}, [sOpen{steps}], [{counts}])")
}

fn parsing(random: &mut Random) -> String {
    let edge = |random: &mut Random| if random.one_in(5) { blank(random) } else { "" };
    format!("TryVal({})", literal(&[edge(random), &token(random), edge(random)].concat()))
}

fn writing(random: &mut Random) -> String {
    let number = random.bits().cast_signed() >> (1 + random.below(63));
    let scale = random.pick(&words("1 8 10 1000 3 1e9 1e-9"));
    let (width, precision) = (random.below(32) as i32 - 3, random.below(20) as i32 - 2);
    format!("TryWrite({number}, {scale}, {width}, {precision})")
}
