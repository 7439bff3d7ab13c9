package edit

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// renamedKeys has the kinds of name whose `was` stands in the section `renamed`, each with its key there.
var renamedKeys = map[symbol.Kind]string{
	symbol.Tag: "tags", symbol.Event: "events", symbol.EnumMember: "enums", symbol.Property: "properties",
}

// addRenamedEntry gives a name its first entry in the section `renamed`.
func (r *renaming) addRenamedEntry() error {
	file := r.fileForRenamed()
	if file == nil {
		r.note(r.uses[0].Pos, "for saves to follow, give %s `was: %s` under `renamed` in a YAML file", r.to, r.from.Text)
		return nil
	}
	d := Open(r.result.editOf(file).Result())
	at := d.section("renamed").Key(renamedKeys[r.from.Kind])
	if r.from.Owner != "" {
		at = at.Key(r.from.Owner)
	}
	err := d.Insert(at.Key(r.to), Map(Entry("was", String(r.from.Text))))
	r.result.add(d.Edit())
	return err
}

// fileForRenamed returns the file that has the section already or, failing that, the one with the global variables.
func (r *renaming) fileForRenamed() *script.File {
	for _, section := range r.specs.Renamed {
		at := slices.IndexFunc(r.Files, func(file *script.File) bool { return file.Name == section.Source.Start().File })
		if at >= 0 {
			return r.Files[at]
		}
	}
	return r.fileWithVariables()
}
