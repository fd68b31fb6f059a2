//! Python files, and names that cross between the two languages.

use serde_json::json;

use crate::editor::{Editor, NONE, assert_has};

const COUNTERS: &str = "unit Counters; MODE
interface
type
  TCounter = class
    Total: Integer;
    // Counts one more.
    procedure Bump; virtual;
  end;
implementation
procedure TCounter.Bump; begin Inc(Total) end;
end.";

const SCRIPT: &str = "from pascal.counters import TCounter
from prices import gross

class Loud(TCounter):
    def Bump(self) -> None:
        self.Total += 2

counter = Loud()
counter.Bump()
price = gross(10.0)
print(counter.Total, price)
";

const PRICES: &str =
    "def gross(net: float) -> float:\n    \"\"\"With the tax.\"\"\"\n    return net * 1.2\n";

fn editor() -> Editor {
    let till = "program Till; uses prices; begin WriteLn(Gross(2)) end.";
    Editor::with(&[
        ("script.py", SCRIPT),
        ("counters.pas", COUNTERS),
        ("prices.py", PRICES),
        ("till.pas", till),
    ])
}

#[test]
fn python_gets_errors_hover_and_definitions() {
    let mut editor = editor();
    assert_eq!(editor.errors(), NONE);
    assert_has(&editor.hover("Total, ‸price"), &["```python\nprice: float"]);
    assert_has(&editor.hover("= ‸gross"), &["def gross(net: float) -> float", "With the tax."]);
    assert_eq!(
        editor.locations("definition", "= ‸gross"),
        ["prices.py: def «gross»(net: float) -> float:"]
    );
    editor.replace("gross(10.0)", "gross('é', missing)");
    assert_eq!(editor.errors().len(), 1);
    editor.replace("'é', missing)", "10.0).");
    assert_has(&editor.hover("print(‸counter"), &["counter: Loud"]);
}

#[test]
fn names_cross_between_the_languages() {
    let mut editor = editor();
    assert_eq!(
        editor.locations("definition", "counter.‸Total"),
        ["counters.pas: «Total»: Integer;"]
    );
    assert_eq!(
        editor.locations("definition", "pascal.‸counters")[0],
        "counters.pas: unit «Counters»; {$mode objfpc}{$H+}"
    );
    editor.open("till.pas");
    assert_eq!(
        editor.locations("definition", "‸Gross"),
        ["prices.py: def «gross»(net: float) -> float:"]
    );
    assert_eq!(editor.locations("references", "‸Gross").len(), 4);
    editor.open("counters.pas");
    let edit = editor.try_ask("rename", "‸Bump; virtual", json!({"newName": "Step"})).unwrap();
    editor.apply(&edit);
    assert_has(&editor.text("script.py"), &["def Step(self)", "counter.Step()"]);
}
