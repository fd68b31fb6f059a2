//! What is offered at the cursor.

use serde_json::json;

use crate::editor::{Editor, assert_has, items};

const BANK: &str = "unit Bank; MODE {$modeswitch typehelpers}
interface
type
  TState = (Open, Shut);
  TAccount = class
  strict private
    FPin: Integer;
  private
    FBalance: Integer;
  protected
    procedure Audit; virtual;
  public
    class var Count: Integer;
    { Adds to the balance. }
    procedure Deposit(Amount: Integer);
    property Balance: Integer read FBalance;
  end;
  TAccountHelper = class helper for TAccount
    function IsEmpty: Boolean;
  end;
  TTwice = type helper for Integer
    function Twice: Integer;
  end;
  generic TVault<T: TAccount> = class
    First: T;
    procedure Fill;
  end;
implementation
var Hidden: Integer;
procedure TAccount.Audit; begin end;
procedure TAccount.Deposit(Amount: Integer); begin end;
function TAccountHelper.IsEmpty: Boolean; begin Result := Balance = 0 end;
function TTwice.Twice: Integer; begin Result := 2 * Self end;
procedure TVault.Fill; begin {generic} end;
end.";

const MAIN: &str = "program Main; MODE
uses {uses}Bank;
type
  TSavings = class(TAccount)
    Rate: {field}Integer;
    procedure Audit; override;
  end;
var Account: TAccount; Vault: specialize TVault<TSavings>; &Type: Integer;
procedure TSavings.Audit;
var Local: Integer;
begin
  {method}
end;
{declaration}
var Later: Integer;
begin
  {main}
  Later := 1;
end.";

/// Types a text in place of a comment. Of the names, those with a `-` must not be offered.
#[track_caller]
pub fn check(editor: &mut Editor, slot: &str, marked: &str, names: &str) {
    let (slot, typed) = (format!("{{{slot}}}"), marked.replace('‸', ""));
    editor.replace(&slot, &format!("{slot}{typed}"));
    let list = editor.ask("completion", &format!("{slot}{marked}"));
    let labels: Vec<_> =
        items(&list["items"]).iter().map(|it| it["label"].as_str().unwrap()).collect();
    for name in names.split(' ') {
        assert_eq!(
            labels.contains(&name.trim_start_matches('-')),
            !name.starts_with('-'),
            "{name} at `{marked}`"
        );
    }
    editor.replace(&format!("{slot}{typed}"), &slot);
}

fn editor() -> Editor {
    Editor::with(&[("main.pas", MAIN), ("bank.pas", BANK)])
}

#[test]
fn members_are_those_that_the_place_may_see() {
    let editor = &mut editor();
    check(
        editor,
        "main",
        "Account.‸",
        "Deposit Balance IsEmpty Free -FBalance -FPin -Audit -Later -begin",
    );
    check(editor, "main", "if Account.Bal‸", "Balance");
    check(editor, "main", "WriteLn(Copy(Account.‸", "Balance");
    check(editor, "main", "TAccount.‸", "Create Count ClassName -Deposit -Balance");
    check(editor, "main", "Account.Balance.‸", "Twice -Deposit");
    check(editor, "main", "TState.‸", "Open Shut");
    check(editor, "main", "Bank.‸", "TAccount Open -Hidden -Later");
    check(editor, "method", "Self.‸", "Audit Rate -FBalance");
    check(editor, "method", "inherited ‸", "Audit Deposit -Rate");
    check(editor, "declaration", "procedure TSavings.‸", "Audit -Deposit");
}

#[test]
fn names_are_those_in_scope() {
    let editor = &mut editor();
    check(
        editor,
        "method",
        "‸",
        "Local Self Rate Audit Balance Account TAccount WriteLn begin -Later -Hidden -FBalance",
    );
    check(editor, "main", "‸", "Later Bank -Local -Rate");
    check(editor, "main", "lat‸", "Later -Account");
    check(editor, "main", "with Account do ‸;", "Deposit Later -FBalance");
    check(editor, "main", "with Account do begin Deposit(1); ‸ end;", "Deposit");
    check(editor, "main", "with Account do Deposit(1); ‸", "-Deposit");
    check(editor, "main", "try except on Fault: TObject do ‸ end;", "Fault");
    check(editor, "field", "TAc‸;//", "TAccount");
    check(editor, "declaration", "var V: ‸", "TAccount Integer -Account -WriteLn");
    check(editor, "declaration", "procedure P; ov‸", "overload");
    check(editor, "main", "// Account.‸", "-Deposit -Later");
    check(editor, "main", "WriteLn('Lat‸", "-Later");
    check(editor, "uses", "SysU‸,", "SysUtils Generics.Collections Bank Reflection -Later");
}

#[test]
fn generics_have_the_members_of_their_arguments_and_constraints() {
    let editor = &mut editor();
    check(editor, "main", "Vault.First.‸", "Rate Deposit");
    editor.replace("{main}", "{main} Vault.First.Audit;");
    assert_has(&editor.hover("Vault.‸First"), &["TVault.First: T\n", "First: TSavings"]);
    editor.replace("{uses}", "Generics.Defaults, ");
    check(editor, "method", "Generics.‸", "Defaults -Audit");
    check(editor, "method", "Generics.Defaults.‸", "TComparer -Audit");
    editor.open("bank.pas");
    check(editor, "generic", "First.‸", "Deposit FBalance -Rate");
}

#[test]
fn an_item_has_its_declaration_and_comment() {
    let mut editor = editor();
    editor.replace("{main}", "Account.De;");
    let list = editor.ask("completion", "Account.De‸");
    let item = items(&list["items"]).iter().find(|it| it["label"] == "Deposit").unwrap();
    assert_eq!(item["detail"], "procedure Deposit(Amount: Integer)");
    let resolved = editor.request("completionItem/resolve", item.clone()).unwrap();
    assert_has(&resolved["documentation"].to_string(), &["Adds to the balance."]);
    let all = editor.ask("completion", "‸Later := 1");
    assert!(items(&all["items"]).iter().any(|it| it["insertText"] == json!("&Type")));
}

#[test]
fn all_helpers_are_offered_under_their_switch() {
    let helper = "type TMore = type helper for Integer const Most = 9; end;";
    let main = |switch| {
        let uses = format!("{{$modeswitch typehelpers}}{switch} uses");
        MAIN.replacen("uses", &uses, 1).replace("{declaration}", helper)
    };
    let several = main("{$modeswitch multihelpers}");
    let editor = &mut Editor::with(&[("main.pas", &several), ("bank.pas", BANK)]);
    check(editor, "main", "Later.‸", "Most Twice");
    let editor = &mut Editor::with(&[("main.pas", &main("")), ("bank.pas", BANK)]);
    check(editor, "main", "Later.‸", "Most -Twice");
}
