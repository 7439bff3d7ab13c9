package expr_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// refused checks that a file of one line has just one error, which has the code, says the words, and stands at the §.
func refused(t *testing.T, line string, code flow.Code, words string) {
	t.Helper()
	before, after, _ := strings.Cut(line, "§")
	_, err := load(before + after)
	var found flow.Diagnostics
	errors.As(err, &found)
	want := fmt.Sprintf("b.yaml:1:%d: error %s", len(before)+1, code)
	if len(found) != 1 || !strings.HasPrefix(found[0].String(), want) || !strings.Contains(found[0].Message, words) {
		t.Errorf("%s\nwant %s, with %q\n got %v", line, want, words, err)
	}
}

type mistake struct {
	text  string
	code  flow.Code
	words string
}

func TestMistakesInExpressions(t *testing.T) {
	for _, m := range []mistake{
		{"gold §// 2 > 1", flow.CodeSyntax, "floor(a / b)"},
		{"gold §/* all */ > 1", flow.CodeSyntax, "cannot hold a comment"},
		{"gold §= 1", flow.CodeSyntax, "compare with =="},
		{"§glod > 1", flow.CodeUnknownName, `did you mean "gold"`},
		{"§find(bag, 1)", flow.CodeUnknownName, `no function "find"`},
		{"held == '§hreb'", flow.CodeUnknownName, `did you mean "herb"`},
		{"'§axe' != held", flow.CodeUnknownName, `Item has no member "axe"`},
		{"'§axe' in bag", flow.CodeUnknownName, "axe"},
		{"held in ['key', '§axe']", flow.CodeUnknownName, "axe"},
		{"bag == ['§axe']", flow.CodeUnknownName, "axe"},
		{"count(bag, '§axe') > 0", flow.CodeUnknownName, "axe"},
		{"price('§axe') > 0", flow.CodeUnknownName, "axe"},
		{"(gold > 1 ? held : '§axe') == held", flow.CodeUnknownName, "axe"},
		{"held §== mood", flow.CodeTypeMismatch, "an Item and a Mood"},
		{"§mood in bag", flow.CodeTypeMismatch, "needs an Item"},
		{"§append(scores, 0.5) == scores", flow.CodeTypeMismatch, "append takes (list, one of its items)"},
		{"§count(bag) > 0", flow.CodeTypeMismatch, "not (list of Item)"},
		{"§gold[0] > 0", flow.CodeTypeMismatch, "needs a list"},
		{"scores[§0.5] > 0", flow.CodeTypeMismatch, "needs an int"},
		{"len(§[1, 'a']) > 0", flow.CodeTypeMismatch, "one type"},
		{"len(§[scores]) > 0", flow.CodeTypeMismatch, "cannot hold lists"},
		{"spot == §[1, 2, 3]", flow.CodeTypeMismatch, "a vec is two numbers"},
		{"held §< 'key'", flow.CodeTypeMismatch, "not an Item"},
		{"scores §< scores", flow.CodeTypeMismatch, "numbers or texts"},
	} {
		refused(t, `trees: {T: {do: {wait_until: "`+m.text+`"}}}`, m.code, m.words)
	}
}

func TestMistakesInSteps(t *testing.T) {
	for _, m := range []mistake{
		{"set: {held: §axe}", flow.CodeUnknownName, `no member "axe"`},
		{"set: {held: §word}", flow.CodeUnknownName, "write ${word}"},
		{"set: {bag: [key, §axe]}", flow.CodeUnknownName, "axe"},
		{"set: {bag: §scores}", flow.CodeTypeMismatch, "a list of Item is needed"},
		{"set: {lever: §true}", flow.CodeTypeMismatch, "lever is a text"},
		{"set: {lever: §not lever}", flow.CodeTypeMismatch, "is a bool"},
		{"set: {lever: §gold > 3}", flow.CodeTypeMismatch, "is a bool"},
		{`log: "half is ${gold §// 2}"`, flow.CodeSyntax, "no operator //"},
		{"§emit: Found", flow.CodeMissingKey, "what (Item) is required"},
		{"emit: {event: Found, data: {what: §axe}}", flow.CodeUnknownName, "axe"},
		{"each: {in: §gold}, do: {log: a}", flow.CodeTypeMismatch, "a list is needed"},
		{"each: {§in: bag, tagged: A}, do: {log: a}", flow.CodeUnknownKey, "not both"},
	} {
		refused(t, "trees: {T: {do: {"+m.text+"}}}", m.code, m.words)
	}
}

func TestMistakesInDeclarations(t *testing.T) {
	for _, m := range []mistake{
		{"variables: {a: {type: §flaot}}", flow.CodeUnknownName, `did you mean "float"`},
		{"variables: {a: {type: §list of Itme, value: [herb]}}", flow.CodeUnknownName, `did you mean "Item"`},
		{"variables: {a: {type: §list}}", flow.CodeUnknownName, "list of text"},
		{"variables: {a: {type: §list of list of int}}", flow.CodeTypeMismatch, "cannot hold lists"},
		{"variables: {a: {type: Item, value: §axe}}", flow.CodeUnknownName, "axe"},
		{"variables: {a: {type: list of Item, value: [key, §axe]}}", flow.CodeUnknownName, "axe"},
		{"variables: {§a: {type: list of entity, value: [ann, bob]}}", flow.CodeUnknownName, "bob"},
		{"variables: {a: §[]}", flow.CodeTypeMismatch, "needs a type"},
		{"variables: {a: §[1, 2, 3]}", flow.CodeTypeMismatch, "list of int"},
		{"entities: {bob: {variables: {loot: §axe}}}", flow.CodeUnknownName, "axe"},
		{"entities: {bob: {variables: {§loot: {type: Mood}}}}", flow.CodeTypeMismatch, "one name has one type"},
		{"events: {Lost: {what: §Thing}}", flow.CodeUnknownName, "Thing"},
		{"functions: {f: {params: [§Thing], returns: int}}", flow.CodeUnknownName, "Thing"},
		{"enums: {§Item: [axe]}", flow.CodeDuplicateName, "an enum"},
		{"enums: {§int: [one]}", flow.CodeDuplicateName, "built-in type"},
		{"enums: {Way: [up, §up]}", flow.CodeDuplicateName, "a member"},
		{"enums: {§Way: []}", flow.CodeMissingKey, "at least one member"},
		{`choosers: {C: {value: "${§choose('C')}"}}`, flow.CodeCycle, "depends on itself"},
	} {
		refused(t, m.text, m.code, m.words)
	}
}
