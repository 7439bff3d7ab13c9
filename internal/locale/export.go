package locale

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/po"
)

// WriteTemplate writes a gettext template with every text.
func WriteTemplate(w io.Writer, uses []Use) error {
	var entries []po.Entry
	for _, m := range messages(uses) {
		entry := po.Entry{Context: m.context, Source: m.source}
		written := map[string]bool{}
		add := func(list *[]string, label, text string) {
			if text != "" && !written[label+text] {
				written[label+text] = true
				*list = append(*list, label+text)
			}
		}
		for _, use := range m.uses {
			if use.Kind == Speaker || use.Script == "" {
				add(&entry.Comments, "", string(use.Kind))
			} else {
				add(&entry.Comments, string(use.Kind)+", in ", use.Script)
			}
			add(&entry.Comments, "Speaker: ", use.Who)
			add(&entry.Comments, "Tags: ", strings.Join(use.Tags, " "))
			add(&entry.Comments, "Note: ", use.Note)
			if use.Kind != Speaker || len(entry.References) == 0 {
				add(&entry.References, "", reference(use.Pos))
			}
		}
		entries = append(entries, entry)
	}
	return po.WriteTemplate(w, entries)
}

func reference(pos flow.Pos) string {
	if pos.Line == 0 {
		return ""
	}
	return pos.File + ":" + strconv.Itoa(pos.Line)
}

// WriteRecordingScript writes the lines, barks, options and subtitles as CSV, by speaker and then in the order written.
// Lines that share an id are recorded once.
func WriteRecordingScript(w io.Writer, uses []Use) error {
	spoken := slices.DeleteFunc(inOrder(uses), func(u Use) bool { return !u.IsSpoken() })
	slices.SortStableFunc(spoken, func(a, b Use) int { return strings.Compare(a.Who, b.Who) })
	rows := [][]string{{"speaker", "id", "text", "voice", "tags", "note", "kind", "script", "place"}}
	type recording struct{ who, id, voice string }
	listed := map[recording]bool{}
	for _, u := range spoken {
		r := recording{u.Who, u.LineID, u.Voice}
		if u.LineID != "" && listed[r] {
			continue
		}
		listed[r] = true
		row := []string{u.Who, u.LineID, u.Written, cmp.Or(u.Voice, u.LineID), strings.Join(u.Tags, " "), u.Note, string(u.Kind), u.Script, reference(u.Pos)}
		for i, cell := range row {
			row[i] = asText(cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText puts an apostrophe before a cell that a spreadsheet would take for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 || strings.IndexAny(cell, "\t\r") == 0 {
		return "'" + cell
	}
	return cell
}
