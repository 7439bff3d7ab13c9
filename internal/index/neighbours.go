package index

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Neighbours tells which files a file needs in order to compile, by the words in it. It may name too many. In a large
// project, to compile only those is quick enough to follow each key.
type Neighbours struct {
	known  map[*script.File]bool    // the files that were indexed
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

// NewNeighbours takes an index, and the files that it was built from.
func NewNeighbours(ix *Index, files []*script.File) *Neighbours {
	n := &Neighbours{known: map[*script.File]bool{}, byWord: map[string][]declaration{}, bases: map[string][]string{}, counts: map[symbol.Name]int{}}
	if ix.Linked == nil {
		return n
	}
	for _, file := range files {
		n.known[file] = true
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
			n.add(use.Name, file)
		case use.Access == symbol.Read && use.Kind == symbol.Enum:
			n.bases[file] = append(n.bases[file], filesOf(use.Kind, use.Text)...)
		case use.Access == symbol.Read && use.Kind == symbol.Prefab:
			n.bases[file] = append(n.bases[file], prefabFiles[use.Text]...)
		}
	}
	n.addEntities(ix.Linked, prefabFiles)
	for _, settings := range ix.Linked.Specs.Settings {
		n.always = append(n.always, settings.Source.Start().File)
	}
	n.always = append(n.always, filesOf(symbol.Action, flow.OtherCommands)...)
	return n
}

// addEntities adds the entities of maps, and the variables that an entity has because its script takes them as inputs.
func (n *Neighbours) addEntities(linked *compile.Linked, prefabFiles map[string][]string) {
	for _, level := range linked.Specs.Levels {
		for _, entity := range level.Entities {
			if entity.Object == nil || entity.Name == "" && len(entity.Variables) == 0 {
				continue
			}
			files := append(slices.Clip(prefabFiles[entity.Prefab]), level.Source.Start().File)
			n.add(symbol.Name{Kind: symbol.Entity, Text: entity.Name}, files...)
			for _, variable := range entity.Variables {
				n.add(symbol.Name{Kind: symbol.EntityVariable, Text: variable.Name}, files...)
			}
		}
	}
	for _, template := range linked.Program.Templates {
		for _, s := range template.Scripts {
			for _, input := range s.Inputs {
				n.add(symbol.Name{Kind: symbol.EntityVariable, Text: input.Name}, template.Spec.Source.Start().File, s.Place.Pos.File)
			}
		}
	}
}

func (n *Neighbours) add(name symbol.Name, files ...string) {
	n.counts[name]++
	if name.Text == "" || n.counts[name] > enoughDeclarations {
		return
	}
	words := script.WordsOf(name.Text)
	if len(words) == 0 || strings.HasPrefix(name.Text, "_") || strings.HasSuffix(name.Text, "_") { // Yarn spells those otherwise
		n.always = append(n.always, files...)
		return
	}
	last := words[len(words)-1]
	n.byWord[last] = append(n.byWord[last], declaration{words, files})
}

// Of returns those of a later state of the project's files that one of them needs, with that one. When they are
// compiled, only its errors mean anything, since what the others need may be missing.
func (n *Neighbours) Of(file *script.File, later []*script.File) []*script.File {
	needed := map[string]bool{}
	var need func(names ...string)
	need = func(names ...string) {
		for _, name := range names {
			if !needed[name] {
				needed[name] = true
				need(n.bases[name]...)
			}
		}
	}
	need(n.always...)
	need(file.Name)
	for _, other := range later {
		if !n.known[other] { // what it declares by now is not known
			need(other.Name)
		}
	}
	words := map[string]bool{}
	for _, word := range script.WordsOf(file.Text) {
		words[word] = true
	}
	for word := range words {
		for _, declared := range n.byWord[word] {
			if !slices.ContainsFunc(declared.words, func(word string) bool { return !words[word] }) {
				need(declared.files...)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(later), func(file *script.File) bool { return !needed[file.Name] })
}
