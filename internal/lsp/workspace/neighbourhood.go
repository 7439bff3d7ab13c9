package workspace

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// declarations tells which files a file needs in order to compile, by the words in it. It may name too many.
type declarations struct {
	byWord map[string][]declaration // by the last word of the name
	always []string                 // the files that every file needs
	bases  map[string][]string      // by file, those with the enums and prefabs that its declarations build on
	counts map[symbol.Name]int
}

// A declaration is a name, with the files that it takes to declare it.
type declaration struct {
	words []string
	files []string
}

// enoughDeclarations is how many are kept of one name. Thousands of entities may have the same variable, and any of them
// gives its type. More than one is kept, since the edit may be to the first.
const enoughDeclarations = 3

func newDeclarations(ix *index.Index) *declarations {
	d := &declarations{byWord: map[string][]declaration{}, bases: map[string][]string{}, counts: map[symbol.Name]int{}}
	if ix.Linked == nil {
		return d
	}
	filesOf := func(kind symbol.Kind, text string) (files []string) {
		for _, use := range ix.Of(symbol.Name{Kind: kind, Text: text}, symbol.Define) {
			files = append(files, use.Pos.File)
		}
		return files
	}
	prefabFiles := map[string][]string{}
	for _, name := range ix.Linked.Program.Prefabs.Names {
		prefabFiles[name] = filesOf(symbol.Prefab, name)
	}
	for i := range ix.Uses {
		use := &ix.Uses[i]
		file := use.Pos.File
		switch {
		case ix.Linked.Project.File(file) == nil: // the entities of maps follow
		case use.Access == symbol.Define && (use.Owner == "" || use.Kind == symbol.EnumMember):
			d.add(use.Name, file)
		case use.Access == symbol.Read && use.Kind == symbol.Enum:
			d.bases[file] = append(d.bases[file], filesOf(use.Kind, use.Text)...)
		case use.Access == symbol.Read && use.Kind == symbol.Prefab:
			d.bases[file] = append(d.bases[file], prefabFiles[use.Text]...)
		}
	}
	d.addEntities(ix.Linked, prefabFiles)
	for _, settings := range ix.Linked.Specs.Settings {
		d.always = append(d.always, settings.Source.Start().File)
	}
	d.always = append(d.always, filesOf(symbol.Action, flow.OtherCommands)...)
	return d
}

// addEntities adds the entities of maps, and the variables that an entity has because its script takes them as inputs.
func (d *declarations) addEntities(linked *compile.Linked, prefabFiles map[string][]string) {
	for _, level := range linked.Specs.Levels {
		for _, entity := range level.Entities {
			if entity.Object == nil || entity.Name == "" && len(entity.Variables) == 0 {
				continue
			}
			files := append(slices.Clip(prefabFiles[entity.Prefab]), level.Source.Start().File)
			d.add(symbol.Name{Kind: symbol.Entity, Text: entity.Name}, files...)
			for _, variable := range entity.Variables {
				d.add(symbol.Name{Kind: symbol.EntityVariable, Text: variable.Name}, files...)
			}
		}
	}
	for _, template := range linked.Program.Templates {
		for _, s := range template.Scripts {
			for _, input := range s.Inputs {
				d.add(symbol.Name{Kind: symbol.EntityVariable, Text: input.Name}, template.Spec.Source.Start().File, s.Place.Pos.File)
			}
		}
	}
}

func (d *declarations) add(name symbol.Name, files ...string) {
	d.counts[name]++
	if name.Text == "" || d.counts[name] > enoughDeclarations {
		return
	}
	words := script.WordsOf(name.Text)
	if len(words) == 0 || strings.HasPrefix(name.Text, "_") || strings.HasSuffix(name.Text, "_") { // Yarn spells those otherwise
		d.always = append(d.always, files...)
		return
	}
	last := words[len(words)-1]
	d.byWord[last] = append(d.byWord[last], declaration{words, files})
}

// neighbourhood returns the part of a later snapshot that one of its files needs in order to compile.
func (a *Analysis) neighbourhood(later *snapshot, file *script.File) *snapshot {
	d, needed := a.declarations(), map[string]bool{}
	var need func(names ...string)
	need = func(names ...string) {
		for _, name := range names {
			if !needed[name] {
				needed[name] = true
				need(d.bases[name]...)
			}
		}
	}
	need(d.always...)
	need(file.Name)
	for _, other := range later.Files {
		if a.file(other.Name) != other { // what it declares by now is not known
			need(other.Name)
		}
	}
	words := map[string]bool{}
	for _, word := range script.WordsOf(file.Text) {
		words[word] = true
	}
	for word := range words {
		for _, declared := range d.byWord[word] {
			if !slices.ContainsFunc(declared.words, func(word string) bool { return !words[word] }) {
				need(declared.files...)
			}
		}
	}

	part := &snapshot{disk: later.disk}
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if other := later.file(name); other != nil {
			part.Files, part.size = append(part.Files, other), part.size+len(other.Text)
		}
	}
	return part
}

// errorsOf compiles a neighbourhood, and returns the errors of the file that it is for. Those of the other files mean
// nothing, since what they need may be missing.
func (s *snapshot) errorsOf(name string) flow.Diagnostics {
	specs, problems := script.Assemble(s.disk, s.Files)
	_, problems = compile.Load(specs, problems, &compile.Game{Absent: true})
	return slices.DeleteFunc(errorsOf(problems), func(d flow.Diagnostic) bool { return d.Pos.File != name || d.Code == flow.CodeTooLarge })
}
