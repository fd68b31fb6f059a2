//! Python functions without annotations, on ints near the ends of each representation, floats, text
//! and containers. Each is called with several sets of types, and has to do what CPython does.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::process;
use crate::random::Random;
use crate::seeds::{self, TIME_LIMIT, wager};

const CASES: usize = 60;

/// In a form, `I` stands for an int, `N` for a number, `B` for a bool, `S` for a str, `L` for a list
/// of ints, `D` for a dict and `O` for a value of any type. Each kind has leaves, and then forms.
#[rustfmt::skip]
const GRAMMAR: [(char, &[&str], &[&str]); 7] = [
    ('I', &["i", "j", "i", "j", "0", "1", "3", "(-7)", "255", "(2**61)", "(-2**63)", "(10**30)"], &[
        "(I + I)", "(I - I)", "(I * I)", "(I // I)", "(I % I)", "(I & I)", "(I | I)", "(I ^ I)", "(~I)",
        "(I << I % 70)", "(I >> I % 70)", "(I ** (I % 4))", "abs(I)", "int(N)", "round(N)", "len(S)",
        "sum(L)", "max(L)", "L[I % 4]", "D.get(I, I)", "S.find(S)", "I.bit_length()", "hash(I)",
        "pow(I, I % 99, I)", "(B + I)", "(I if B else I)", "int(str(I))",
    ]),
    ('N', &["x", "y", "x", "y", "i", "0.5", "(-2.0)", "1e18", "9007199254740993"], &[
        "(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N // N)", "(N % N)", "(-N)", "abs(N)", "min(N, N)",
        "float(I)", "round(N, 2)", "(N if B else I)", "sum([N, N])", "divmod(N, N)[1]", "(N or N)", "[N, I][B]",
    ]),
    ('B', &["True", "(i < j)", "(x == y)"], &[
        "(N < N)", "(N == N)", "(I >= N)", "(I != I)", "(S < S)", "(S in S)", "(N in L)", "(N in D)", "(L <= L)",
        "(not O)", "(O == O)", "isinstance(O, int)", "isinstance(N, float)", "(I < I <= I)", "(B and B)",
    ]),
    ('S', &["s", "s", "''", "'a,b'", "'é€ x'"], &[
        "(S + S)", "(S * (I % 3))", "S[I:I]", "S[::-2]", "S.upper()", "S.replace(S, S)", "str(O)", "repr(O)",
        "f'{N:>12.3f}'", "format(I, ',')", "hex(I)", "('%s|%d' % (O, N))", "S.join(map(str, L))", "S.encode().hex()",
    ]),
    ('L', &["items", "[i, j]", "[3, 1, 2]"], &[
        "(L + L)", "(L * (I % 3))", "L[I:I]", "L[I::-1]", "sorted(L)", "[k * I for k in L if B]", "list(D)",
        "list(range(I % 5))", "list(set(L) | {I})", "[I, I]", "list(S.encode())",
    ]),
    ('D', &["{i: j}", "{1: 2, 3: 4}"], &["{k: I for k in L}", "(D | D)", "dict(zip(L, L))"]),
    ('O', &["I", "N", "S", "None", "B"], &["L", "D", "(I, S)", "[N, S]", "(O if B else O)", "(O or O)", "[O, O][B]"]),
];

const ARGUMENTS: [&str; 6] = [
    "3, -2, 1.5, 2, 'abc', [1, 2, 3]",
    "2**61 - 1, 2**61, 2**53 + 1, 2.0**53, '', [0]",
    "-2**61, -1, -0.0, 1e300, 'añb', [2**64, -2**64, 5, 5]",
    "2**63, -2**31, 7, 0, 'a,b,', [7, 1]",
    "7**40, -3**45, 0.1, -2.5, ' x ', [10**20, 1]",
    "0, 64, 10**25, 1e25, '12', [3, 3, 3]",
];

const RUNNER: &str = "
def run(text, function, *arguments):
    try:
        print(text, repr(function(*arguments)))
    except Exception as error:
        print(text, type(error).__name__)
";

#[test]
fn behaves_as_under_cpython() {
    seeds::for_each(0..2, |seed, folder| {
        fs::write(folder.join("main.py"), program(seed)).unwrap();
        let expected =
            output(Command::new("python3").args(["-X", "utf8", "-W", "ignore"]), folder)?;
        for level in env::var("WAGER_TEST_LEVELS").unwrap_or("-O0 -O2".into()).split_whitespace() {
            let actual = output(wager().args(["run", "-v0e", level]), folder)?;
            if actual != expected {
                let pairs =
                    expected.lines().zip(actual.lines()).filter(|(one, other)| one != other);
                let shown =
                    pairs.take(8).map(|(one, other)| format!("CPython: {one}\n{level}: {other}"));
                return Err(shown.collect::<Vec<_>>().join("\n"));
            }
        }
        Ok(())
    });
}

fn output(command: &mut Command, folder: &Path) -> Result<String, String> {
    let done = process::run(command.arg("main.py").current_dir(folder), TIME_LIMIT)
        .map_err(|error| format!("{command:?} {error}"))?;
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    match done.status.success() {
        true => Ok(printed),
        false => Err(format!("{command:?}: {}\n{}", done.status, done.stderr)),
    }
}

fn program(seed: u64) -> String {
    let (mut random, mut text) = (Random::new(seed), RUNNER.to_owned());
    for number in 0..CASES {
        let kind = random.pick(&['I', 'I', 'N', 'N', 'B', 'S', 'L', 'O']);
        let body = expression(&mut random, kind, 3);
        writeln!(text, "def case{number}(i, j, x, y, s, items): return {body}").unwrap();
        for arguments in random.some(&ARGUMENTS, 3) {
            writeln!(text, "run('case{number}', case{number}, {arguments})").unwrap();
        }
    }
    text
}

fn expression(random: &mut Random, kind: char, depth: usize) -> String {
    let &(_, leaves, forms) = GRAMMAR.iter().find(|it| it.0 == kind).unwrap();
    let form = random.pick(if depth == 0 { leaves } else { forms });
    if ["None", "True"].contains(&form) {
        return form.to_owned();
    }
    // Before Python 3.12, the expression in an f-string cannot hold its quotes.
    let most = if form.starts_with("f'") { 0 } else { depth.saturating_sub(1) };
    let expand = |symbol: char| match GRAMMAR.iter().any(|it| it.0 == symbol) {
        true => {
            let depth = random.below(most + 1);
            format!("({})", expression(random, symbol, depth))
        }
        false => symbol.to_string(),
    };
    form.chars().map(expand).collect()
}
