package level_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// files makes a file system of names and contents in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// tmx wraps objects in a map, so that they start on line 2.
func tmx(objects string) string {
	return "<map orientation=\"orthogonal\"><objectgroup name=\"things\">\n" + objects + "\n</objectgroup></map>"
}

func objects(t *testing.T, fsys fstest.MapFS, file string) []flow.Object {
	t.Helper()
	list, problems := level.Objects(fsys, file, "")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return list
}

func importLevel(t *testing.T, fsys fs.FS, spec flow.Level) flow.Level {
	t.Helper()
	levels := []flow.Level{spec}
	if _, problems := level.Import(fsys, levels, prefabs(), nil); len(problems) > 0 {
		t.Fatal(problems)
	}
	return levels[0]
}

func bounds(o flow.Object) [4]float64 { return [4]float64{o.Min.X, o.Min.Y, o.Max.X, o.Max.Y} }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	options := []cmp.Option{
		cmpopts.EquateApprox(0, 1e-3), cmpopts.EquateEmpty(), cmpopts.EquateComparable(flow.Value{}),
		cmpopts.IgnoreTypes(flow.Pos{}, &flow.Source{}, &flow.Object{}),
	}
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// describe writes properties on one line, with the type of each value.
func describe(properties flow.Properties) string {
	var parts []string
	for _, p := range properties {
		text := fmt.Sprintf("%s(%s)", p.Type, p.Value)
		if p.List {
			text = "[" + describe(p.Items) + "]"
		} else if p.Type == flow.TypeNone {
			text = "{" + describe(p.Items) + "}"
		}
		parts = append(parts, strings.TrimPrefix(p.Name+"="+text, "="))
	}
	return strings.Join(parts, " ")
}

func wantProblem(t *testing.T, problems flow.Diagnostics, want string) {
	t.Helper()
	if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
		t.Errorf("got:\n%v\nwant one that starts with:\n%s", problems, want)
	}
}
