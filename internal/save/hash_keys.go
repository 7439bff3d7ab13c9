package save

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// hashKeys stand for the parts of a program in a hash. They come from names and paths, never from indices.
type hashKeys struct {
	program                                *core.Program
	globals, entityVars, templates, levels []uint64
	steps                                  []*stepKeys // nil until its script is met
	places                                 map[*core.Place]digest.Sum
	layouts                                map[*core.Layout][]uint64
}

type stepKeys struct {
	key                 uint64
	locals, frame, data []uint64
}

// useProgram starts afresh if the program is another than before.
func (k *hashKeys) useProgram(p *core.Program) {
	if k.program == p {
		return
	}
	*k = hashKeys{program: p, steps: make([]*stepKeys, len(p.Steps)), places: map[*core.Place]digest.Sum{}, layouts: map[*core.Layout][]uint64{}}
	k.globals, k.entityVars = k.layout(&p.Globals), k.layout(&p.EntityVars)
	for _, template := range p.Templates {
		k.templates = append(k.templates, uint64(digest.Sum(0).Text(template.Key)))
	}
	for _, name := range p.Levels.Names {
		k.levels = append(k.levels, uint64(digest.Sum(0).Text(name)))
	}
}

func (k *hashKeys) step(index int32) *stepKeys {
	if k.steps[index] == nil {
		s := k.program.Steps[index]
		key := k.place(s.Place).Text(s.Part)
		k.steps[index] = &stepKeys{uint64(key), k.layout(&s.Place.Script.Locals), k.layout(s.Block.Frame), k.layout(&s.Data)}
	}
	return k.steps[index]
}

func (k *hashKeys) layout(l *core.Layout) []uint64 {
	list, known := k.layouts[l]
	if known || l == nil {
		return list
	}
	for _, v := range l.List {
		list = append(list, uint64(k.place(v.Place).Text(v.Name)))
	}
	k.layouts[l] = list
	return list
}

func (k *hashKeys) place(p *core.Place) digest.Sum {
	if p == nil {
		return 0
	}
	if _, known := k.places[p]; !known {
		k.number(p.Script.Place, digest.Sum(0).Text(p.Script.Name))
	}
	return k.places[p]
}

func (k *hashKeys) number(p *core.Place, key digest.Sum) {
	k.places[p] = key
	for i, child := range p.Children {
		k.number(child, key.Int(int64(i)))
	}
}
