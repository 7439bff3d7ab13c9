package lower

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// template builds a text with ${...} in it. A writer's words stay words, whatever signs they hold.
type template struct{ written []byte }

func (t *template) literal(words string) {
	if strings.HasPrefix(words, "{") && t.endsWithDollar() {
		t.written = append(t.written, '$')
	}
	t.written = append(t.written, strings.ReplaceAll(words, "${", "$${")...)
}

func (t *template) fill(expression string) {
	// A $ before the ${ would make an escape of it, so such signs are filled in too.
	dollars := ""
	for t.endsWithDollar() {
		t.written, dollars = t.written[:len(t.written)-1], dollars+"$"
	}
	if dollars != "" {
		t.written = append(t.written, "${"+quote(dollars)+"}"...)
	}
	t.written = append(t.written, "${"+expression+"}"...)
}

func (t *template) endsWithDollar() bool {
	return len(t.written) > 0 && t.written[len(t.written)-1] == '$'
}

func (t *template) expr() flow.Expr { return flow.Expr(t.written) }
