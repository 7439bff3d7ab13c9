package expr_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stagecraft/stagecraft/internal/expr"
)

func TestSplitFindsWhatIsFilledIn(t *testing.T) {
	for text, want := range map[string][]expr.Piece{
		"$5 and $${x}":     {{Literal: "$5 and ${x}"}},
		"é ${a}${'}'} end": {{Literal: "é ", Fill: "a", Start: 4}, {Fill: "'}'", Start: 8}, {Literal: " end"}},
		"${a":              {{Fill: "a", Start: 2, Unclosed: true}},
	} {
		if got := expr.Split(text); !slices.Equal(got, want) {
			t.Errorf("%s: %+v", text, got)
		}
	}
}

func TestQuotedItemsComeBackAsTheyWere(t *testing.T) {
	item := rapid.StringOfN(rapid.RuneFrom([]rune("aé ,'\"`[](){}\\\n")), 0, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfN(item, 0, 4).Draw(t, "items")
		quoted := make([]string, len(items))
		for i := range items {
			quoted[i] = expr.QuoteItem(items[i])
		}
		list := "[" + strings.Join(quoted, ", ") + "]"
		if got, ok := expr.SplitList(list); !ok || !slices.Equal(got, items) {
			t.Fatalf("%s gives %q", list, got)
		}
	})
}
