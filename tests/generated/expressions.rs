//! Writes valid Pascal programs whose output the language fully defines. Expressions have no side
//! effects, divisors are positive, loops are bounded, and calls spend fuel.

use std::fmt::Write;

use crate::comparison::compare_with_fpc;
use crate::program::Program;
use crate::random::Random;

const INTEGERS: [&str; 8] =
    ["Byte", "ShortInt", "Word", "SmallInt", "LongWord", "LongInt", "QWord", "Int64"];
const ROUTINES: usize = 12;

/// A rule's `<x>` stands for a piece of the kind `x`. The first rules of a kind do not recurse.
struct Kind {
    letter: char,
    leaves: usize,
    rules: &'static [&'static str],
}

#[rustfmt::skip]
const GRAMMAR: [Kind; 9] = [
    Kind { letter: 'i', leaves: 8, rules: &[
        "<v>", "<v>", "<v>", "<v>", "Bits.A", "Bits.B", "Bits.C", "<@>Bundle.Small",
        "(<i> + <i>)", "(<i> - <i>)", "(<i> * <i>)", "(<i> and <i>)", "(<i> or <i>)", "(<i> xor <i>)",
        "(<v> + <c>)", "(<c> - <v>)", "(<v> * <c>)", "(<v> and <c>)", "(<v> xor <c>)",
        "(<T>(<i>) div (Word(<i>) + 1))", "(<T>(<i>) mod (Byte(<i>) + 1))", "(<v> div <p>)", "(<v> mod <p>)",
        "(<v> shl (Byte(<i>) and 31))", "(<v> shr (Byte(<i>) and 31))", "(not <v>)", "(-<v>)",
        "<T>(<i>)", "<T>(<i>)", "Ord(<b>)", "Length(<s>)", "Pos(<s>, <s>)", "At(<n>, Byte(<i>))",
        "TokenValue(<t>)",
    ] },
    Kind { letter: 'b', leaves: 3, rules: &[
        "(<v> <=> <v>)", "(<v> <=> <p>)", "Odd(<v>)",
        "(<T>(<i>) <=> <T>(<i>))", "(<b> and <b>)", "(<b> or <b>)", "(<b> xor <b>)", "(not <b>)",
        "(Byte(<i>) in <y>)", "(<y> = <y>)", "(<y> <= <y>)", "(<s> <=> <s>)",
        "(TShade(Byte(<i>) and 7) in <@>Shades + [S1, S5..S6])",
    ] },
    Kind { letter: 's', leaves: 5, rules: &[
        "<@>Text", "<@>Text", "<@>Bundle.Text", "AnsiString(<@>Short)", "AnsiString(<@>Wide)",
        "(<s> + <s>)", "(<s> + 'ab' + <s>)", "(<s> + Chr(65 + Byte(<i>) mod 26))", "Spelled(Int64(<i>))",
        "Copy(<s>, Byte(<i>) and 7, Byte(<i>) and 15)", "UpCase(<s>)", "Bundled(<s>, Int64(<i>)).Text",
    ] },
    Kind { letter: 'y', leaves: 2, rules: &[
        "<@>Bytes", "(<@>Bytes + [3, 40..50, 255])",
        "(<y> + <y>)", "(<y> - <y>)", "(<y> * <y>)", "(<y> >< <y>)", "(<y> + [Byte(<i>)..Byte(<i>), Byte(<i>)])",
    ] },
    Kind { letter: 'n', leaves: 2, rules: &[
        "<@>Numbers", "<@>Bundle.Numbers", "Copy(<n>)", "TNumbers.Create(LongInt(<i>), LongInt(<i>))",
    ] },
    Kind { letter: 't', leaves: 2, rules: &["<@>Token", "<@>Bundle.Token", "NewToken(Int64(<i>))"] },
    Kind { letter: 'r', leaves: 4, rules: &[
        "<@>Singles[K]", "<@>Doubles[K]", "<@>Singles[3 - K]", "(ShortInt(<v>) + GSingles[0])",
        "(<r> + <r>)", "(<r> - <r>)", "(<r> * <r>)", "(<r> / <p>)", "(<r> + <p>)", "(<r> / (Abs(<r>) + 1))",
    ] },
    Kind { letter: 'S', leaves: 29, rules: &[
        "<v> := <i>", "<v> := <i>", "<v> := <i>", "<v> := <c>", "Inc(<v>, Byte(<i>))", "Note(Int64(<i>))", "Note(Int64(<i>))",
        "Bits.A := Byte(<i>) and 7", "Bits.B := Byte(<i>) and 31 - 16", "Bits.C := Word(<i>) and 2047",
        "<@>Text := Copy(<s>, 1, 40)", "<@>Short := <s>", "<@>Wide := UnicodeString(Copy(<s>, 1, 20))",
        "if LText <> '' then LText[1] := Chr(97 + Byte(<i>) mod 26)", "Delete(<@>Text, Byte(<i>) and 7, 2)",
        "NoteText(<s>)", "<@>Bytes := <y>", "Include(<@>Shades, TShade(Byte(<i>) and 7))", "NoteBytes(<y>)",
        "<@>Numbers := <n>", "SetLength(<@>Numbers, Byte(<i>) and 7)", "if LNumbers <> nil then LNumbers[0] := LongInt(<i>)",
        "<@>Token := <t>", "<@>Bundle := <@>Bundle", "<@>Bundle := Bundled(Copy(<s>, 1, 9), Int64(<i>))",
        "begin for K := 0 to 1 do GSingles[K] := <r>; NoteReals(GSingles, GDoubles) end",
        "begin for K := 0 to 3 do LDoubles[K] := <r>; NoteReals(LSingles, LDoubles) end",
        "<C>", "if <b> and <b> then <j>",
        "if <b> then <B>", "if <b> then <B> else <B>", "if <b> then <B> else <B>",
        "case Byte(<i>) and 15 of 0, 3: <B>; 4..9: <B>; else <B> end",
        "<L>", "<L>", "try <B> finally <F> end",
        "try <B> except on E: TOtherFault do <B>; on E: TFault do Note(E.Code) end",
        "try <B> except <B>; if <b> then raise end",
    ] },
    Kind { letter: 'B', leaves: 1, rules: &["begin <S> end", "begin\n<S>;\n<S>\nend", "begin\n<S>;\n<S>;\n<S>\nend"] },
];

const VARIABLES: &str = "@Text: AnsiString; @Short: string[12]; @Wide: UnicodeString; @Bytes: TBytes; \
    @Shades: TShades; @Numbers: TNumbers; @Token: IToken; @Bundle: TBundle; \
    @Singles: TSingles; @Doubles: TDoubles;";

struct Generator {
    random: Random,
    text: String,
    routine: usize,
    loops: usize,
    /// The innermost loop is not around a `finally` part.
    can_break: bool,
    can_exit: bool,
}

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..8, program);
}

fn program(seed: u64) -> Program {
    let text = include_str!("expressions.inc").to_owned();
    let mut generator = Generator {
        random: Random::new(seed),
        text,
        routine: 0,
        loops: 0,
        can_break: false,
        can_exit: true,
    };
    generator.declare("G");
    generator.text += "Bits: TBits;\n";
    for routine in 0..ROUTINES {
        generator.routine = routine;
        generator.write_routine();
    }
    generator.write_main();
    Program::new(generator.text)
}

impl Generator {
    fn declare(&mut self, prefix: &str) {
        let integers = INTEGERS.map(|ty| format!("{prefix}{ty}: {ty};")).join(" ");
        writeln!(self.text, "var {integers}\n{}", VARIABLES.replace('@', prefix)).unwrap();
    }

    fn write_routine(&mut self) {
        writeln!(self.text, "procedure Step{}(Seed: Int64; Given: AnsiString);", self.routine)
            .unwrap();
        self.declare("L");
        self.text += "I0, I1, I2, I3, I4, I5, I6, I7, K: LongInt;\nbegin\nif Fuel = 0 then Exit;\nDec(Fuel);\n";
        self.text +=
            "LText := Given; LShort := ''; LBytes := []; LShades := []; LBundle.Small := 0;\n";
        self.text += "LSingles := GSingles; LDoubles := GDoubles;\n";
        for ty in INTEGERS {
            writeln!(self.text, "L{ty} := {ty}(Seed * {});", self.random.bits() >> 1).unwrap();
        }
        for _ in 0..10 {
            self.expand("<S>;\n", 7);
        }
        for ty in INTEGERS {
            writeln!(self.text, "Note(Int64(L{ty})); Note(Int64(G{ty}));").unwrap();
        }
        self.text += "NoteText(LText); NoteBytes(LBytes);\nend;\n";
    }

    /// The last line shows that every counted object was released.
    fn write_main(&mut self) {
        self.text += "procedure Run;\nbegin\n";
        for routine in (0..ROUTINES).cycle().take(3 * ROUTINES) {
            let seed = self.random.bits() >> 1;
            writeln!(self.text, "Fuel := 20; try Step{routine}({seed}, 'go') except on E: TFault do Note(E.Code) end;").unwrap();
            writeln!(self.text, "WriteLn({routine}, ' ', Digest);").unwrap();
        }
        self.text +=
            "end;\nbegin\nRun;\nGToken := nil; GBundle.Token := nil;\nWriteLn(Living);\nend.\n";
    }

    fn expand(&mut self, rule: &str, depth: usize) {
        let mut rest = rule;
        while let Some(first) = rest.chars().next() {
            match rest.as_bytes() {
                [b'<', letter, b'>', ..] => {
                    self.piece(char::from(*letter), depth);
                    rest = &rest[3..];
                }
                _ => {
                    self.text.push(first);
                    rest = &rest[1..];
                }
            }
        }
    }

    fn piece(&mut self, letter: char, depth: usize) {
        let rule = match letter {
            '@' => self.random.pick(&["G", "L"]).to_owned(),
            'T' => self.random.pick(&INTEGERS).to_owned(),
            'v' => "<@><T>".to_owned(),
            '=' => self.random.pick(&["=", "<>", "<", "<=", ">", ">="]).to_owned(),
            'p' => self.random.pick(&[1, 2, 3, 7, 10, 16, 100, 127]).to_string(),
            'c' => self
                .random
                .pick(&[
                    "0",
                    "1",
                    "5",
                    "127",
                    "128",
                    "255",
                    "256",
                    "65535",
                    "2147483647",
                    "$80000000",
                    "$123456789",
                ])
                .to_owned(),
            'C' if self.routine == 0 => "Note(0)".to_owned(),
            'C' => format!("Step{}(Int64(<v>), Copy(<s>, 1, 9))", self.random.below(self.routine)),
            'j' => self.jump().to_owned(),
            'L' => return self.write_loop(depth),
            'F' => return self.write_finally(depth),
            _ => {
                let kind = GRAMMAR.iter().find(|kind| kind.letter == letter).expect("a known kind");
                let is_leaf = depth == 0 || letter.is_lowercase() && self.random.below(4) == 0;
                let rule =
                    self.random.pick(if is_leaf { &kind.rules[..kind.leaves] } else { kind.rules });
                let depth = if letter.is_lowercase() { depth.min(3) } else { depth };
                return self.expand(rule, depth.saturating_sub(1));
            }
        };
        self.expand(&rule, depth);
    }

    fn jump(&mut self) -> &'static str {
        match self.random.below(5) {
            0 if self.can_break => "Break",
            1 if self.can_break => "Continue",
            2 if self.can_exit => "Exit",
            3 => "raise TOtherFault.Create(LongInt(<v>))",
            _ => "raise TFault.Create(LongInt(<v>))",
        }
    }

    fn write_loop(&mut self, depth: usize) {
        let rule = self.random.pick(&[
            "for # := 0 to Byte(<i>) and 3 do <B>",
            "for # := Byte(<i>) and 3 downto 1 do begin Note(#); <B> end",
            "begin # := 0; while (# < 3) and <b> do begin Inc(#); <B> end end",
            "begin # := 0; repeat Inc(#); <B> until (# > 2) or <b> end",
        ]);
        let rule = rule.replace('#', &format!("I{}", self.loops));
        let outer = std::mem::replace(&mut self.can_break, true);
        self.loops += 1;
        self.expand(&rule, depth);
        self.loops -= 1;
        self.can_break = outer;
    }

    fn write_finally(&mut self, depth: usize) {
        let outer = (std::mem::take(&mut self.can_break), std::mem::take(&mut self.can_exit));
        self.expand("<B>", depth);
        (self.can_break, self.can_exit) = outer;
    }
}
