package level

import (
	"cmp"
	"maps"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// kind is what the objects of a class become: a prefab, or one of the built-in kinds.
type kind struct {
	prefab       string
	shape        *flow.Shape
	body         *flow.Body
	volume       *flow.Volume
	interactable *flow.Interactable
}

// solidClass is the class of the objects that become static bodies.
const solidClass = "Solid"

func solidKind() *kind { return &kind{body: &flow.Body{Kind: flow.Static}} }

// leftToGame is the kind that "classes" gives to a class whose name would otherwise make it an entity.
const leftToGame = "Object"

// indexPrefabs finds the parts of each prefab, with those that it inherits.
func (im *importer) indexPrefabs(prefabs []flow.Prefab) {
	im.kinds = map[string]*kind{
		"Volume":       {volume: &flow.Volume{}},
		"Interactable": {interactable: &flow.Interactable{}},
		solidClass:     solidKind(),
		leftToGame:     nil,
	}
	named, done := map[string]*flow.Prefab{}, map[*flow.Prefab]*kind{nil: {}}
	for i := range prefabs {
		named[prefabs[i].Name] = &prefabs[i]
	}
	var inherit func(p *flow.Prefab) *kind
	inherit = func(p *flow.Prefab) *kind {
		if done[p] == nil {
			k := &kind{}
			done[p] = k // before its base, which ends a cycle; the compiler reports that
			base := inherit(named[p.Prefab])
			*k = kind{
				prefab: p.Name, shape: cmp.Or(p.Shape, base.shape), body: cmp.Or(p.Body, base.body),
				volume: cmp.Or(p.Volume, base.volume), interactable: cmp.Or(p.Interactable, base.interactable),
			}
		}
		return done[p]
	}
	for i := range prefabs {
		im.kinds[prefabs[i].Name] = inherit(&prefabs[i])
	}
	im.spellings = map[string]string{}
	for name, k := range im.kinds {
		if lower := strings.ToLower(name); k != nil {
			im.spellings[lower] = max(im.spellings[lower], name)
		}
	}
}

// classTable tells what the classes of one level's map become.
type classTable struct {
	*importer
	own          map[string]*kind
	ownSpellings map[string]string
}

func (im *importer) newClassTable(spec *flow.Level) classTable {
	t := classTable{im, map[string]*kind{}, map[string]string{}}
	for _, class := range spec.Classes {
		k, known := im.kinds[class.Is]
		if !known && !im.tooManyProblems(flow.Error) {
			im.fail(flow.CodeUnknownName, spec.Source.At("classes", class.Name).Start(),
				"the class %q of the level %q must become Volume, Interactable, Solid, %s or a prefab, not %q%s",
				class.Name, spec.Name, leftToGame, class.Is, suggest.Hint(class.Is, maps.Keys(im.kinds)))
		}
		name := im.normalised(class.Name)
		t.own[name], t.ownSpellings[strings.ToLower(name)] = k, name
	}
	return t
}

// kindOf returns nil for an object that is left to the game.
func (t classTable) kindOf(o *flow.Object) *kind {
	k, known := t.own[o.Class]
	if known {
		return k
	}
	k, known = t.kinds[o.Class]
	if !known {
		// A trigger that silently does nothing is hard to trace to a capital letter.
		lower := strings.ToLower(strings.TrimSpace(o.Class))
		if meant := cmp.Or(t.ownSpellings[lower], t.spellings[lower]); meant != "" {
			t.report(flow.Warning, flow.CodeUnknownName, o.Pos,
				`objects of the class %q are left to the game; did you mean %q? If not, map it to %s in "classes"`, o.Class, meant, leftToGame)
		}
	}
	t.own[o.Class] = k
	return k
}
