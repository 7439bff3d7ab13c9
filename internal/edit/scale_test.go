package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// BenchmarkEdit compares one edit, and one for each step, with parsing the file.
func BenchmarkEdit(b *testing.B) {
	for _, steps := range []int{2_000, 20_000} {
		file := source.NewFile("a.yaml", []byte("T:\n  do:\n"+strings.Repeat("    - say: Hello # A comment.\n", steps)))
		run := func(name string, operation operation) {
			b.Run(fmt.Sprint(name, "/", steps), func(b *testing.B) {
				for b.Loop() {
					if err := operation(edit.Open(file)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("parse", func(*edit.Document) error { return nil })
		run("move", move(do.Item(0), do.End()))
		run("each step", func(d *edit.Document) error {
			return d.Together(func() (err error) {
				for i := 0; i < steps && err == nil; i++ {
					err = d.Set(do.Item(i).Key("id"), edit.Number(float64(i)))
				}
				return err
			})
		})
	}
}
