package script_test

import (
	"reflect"
	"testing"

	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

func TestEveryKeyHasASentenceForEditors(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(spec reflect.Type)
	visit = func(spec reflect.Type) {
		for spec.Kind() == reflect.Slice || spec.Kind() == reflect.Pointer {
			spec = spec.Elem()
		}
		if seen[spec] {
			return
		}
		seen[spec] = true
		for _, member := range script.MembersOf(spec) {
			if member.Doc == "" && !member.Whole && !member.Rest {
				t.Errorf("%s of %s has none", member.Name, spec.Name())
			}
			visit(member.Type)
		}
	}
	visit(reflect.TypeFor[script.Project]())
	for _, entry := range verbs.Steps() {
		visit(entry.Spec)
	}
	if len(seen) < 50 {
		t.Errorf("only %d types were looked at", len(seen))
	}
}
