// Package steptext writes the parts of a scenario's steps as YAML, for the tools that write one step on each line.
package steptext

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
)

// Word writes a name or a text that is a key, or stands within braces or brackets.
func Word(text string) string { return edit.String(valid(text)).InBrackets() }

// Phrase is Word for the whole value of a step, which needs quotes less often.
func Phrase(text string) string { return strings.TrimSuffix(edit.String(valid(text)).YAML(), "\n") }

// Number writes a number with all its digits.
func Number(x float64) string { return edit.Number(x).InBrackets() }

// Point writes a point with all its digits.
func Point(p flow.Vec) string { return edit.Vec(p).InBrackets() }

// Field writes a value so that a step gives just that.
func Field(value flow.Value) string { return field(value).InBrackets() }

func field(value flow.Value) edit.Value {
	switch typ := value.Type(); {
	case typ.IsList():
		var items []edit.Value
		for item := range value.Items() {
			items = append(items, field(item))
		}
		return edit.List(items...)
	case typ == flow.TypeText:
		return edit.Text(valid(value.Text()))
	case typ == flow.TypeDuration:
		return edit.Seconds(value.Float())
	case typ == flow.TypeVec:
		return edit.Vec(value.Vec())
	}
	return edit.Expr(value.String())
}

// Fields writes a key with some values under it, to follow another key within braces. For none it returns "".
func Fields(key string, args []flow.Arg) string {
	if len(args) == 0 {
		return ""
	}
	entries := make([]string, len(args))
	for i, arg := range args {
		entries[i] = Word(arg.Name) + ": " + Field(arg.Value)
	}
	return ", " + key + ": {" + strings.Join(entries, ", ") + "}"
}

// ForPlayer writes a step for a player that has no name, and so is found by its tag. It stands between two texts.
func ForPlayer(before, after string) string {
	return fmt.Sprintf("{each: {tagged: %s}, as: player, do: [{%splayer%s}]}", relevance.PlayerTag, before, after)
}

// valid replaces the bytes of a game's text that are not UTF-8, since no script file can hold them.
func valid(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
