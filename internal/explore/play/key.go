package play

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
)

// Key is a 128-bit hash of what counts in a state. Times in it are relative, and entities and runs are numbered by age.
type Key struct{ a, b digest.Sum }

func (k *Key) add(word uint64) { k.a, k.b = k.a.Add(word), k.b.Add(bits.ReverseBytes64(word)+1) }

// keyer works out a state's key, and on the way lists what its threads wait for.
type keyer struct {
	*Game
	key Key
	// untimed leaves out how long timers have to run and exactly where entities are, in which a replay differs a little.
	untimed bool

	entities  []*core.Entity // those that count, oldest first
	numbers   []int32        // by an entity's index: 1 + its position among those
	roots     []*core.Thread
	threads   int // how many have been visited
	deadlines []deadline
	lockers   []numbered
	callers   []*core.Thread
	polls     bool
}

type numbered struct {
	*core.Thread
	number int
}

func (k *keyer) int(n int64) { k.key.add(uint64(n)) }

// Sections of the key are set apart, so that the end of one list cannot pass for the start of the next.
const endOfList = math.MaxUint64 - 7

// compute returns the key of the state at hand, whose scene is given.
func (k *keyer) compute(s *scene, untimed bool) Key {
	e, rules := k.e, k.rules.Filter
	k.key, k.untimed, k.threads, k.polls = Key{}, untimed, 0, false
	k.deadlines, k.lockers, k.callers = k.deadlines[:0], k.lockers[:0], k.callers[:0]
	k.numberEntities()
	for _, v := range rules.Globals {
		if !v.Deadline {
			k.variable(v, e.Globals[v.Slot])
		} else if left := e.Globals[v.Slot].Int() - e.Clocks[1]; left > 0 {
			k.int(int64(v.Slot))
			k.deadlines = append(k.deadlines, deadline{left: left, span: math.MaxInt64, owner: -int(v.Slot) - 1})
		}
	}
	k.tags(0)
	for _, entity := range k.entities {
		k.entity(entity)
	}
	k.levels()
	k.runs()
	for _, items := range [...][]core.Item{e.Inbox, e.Held, e.Sliced} {
		k.items(items)
	}
	k.orderLines()
	k.orderDeadlines()
	if s.player != nil {
		at := s.placeAt(s.at)
		k.key.add(uint64(at.open.inside.Int(int64(at.open.area)).Add(uint64(at.closed.inside)).Int(int64(at.closed.area))))
	}
	k.keptData()
	return k.key
}

func (k *keyer) numberEntities() {
	k.entities = k.entities[:0]
	for entity := range k.e.Entities.All() {
		if entity.ID != 0 && k.rules.Templates[entity.Template].Counts {
			k.entities = append(k.entities, entity)
		}
	}
	slices.SortFunc(k.entities, func(a, b *core.Entity) int { return cmp.Compare(a.ID, b.ID) })
	clear(k.numbers)
	for i, entity := range k.entities {
		*dense.At(&k.numbers, core.Index(entity.ID)) = int32(i + 1)
	}
}

// reference returns a number for an entity that does not depend on how many have come and gone.
func (k *keyer) reference(id flow.EntityID) int64 {
	entity := k.e.Entity(id)
	switch {
	case id == 0:
		return 0
	case entity == nil:
		return -1
	case k.rules.Templates[entity.Template].Counts:
		return int64(k.numbers[core.Index(id)])
	}
	return -2 - int64(entity.Template)
}

func (k *keyer) value(v flow.Value) digest.Sum {
	sum := digest.Sum(v.Type())
	switch typ := v.Type(); {
	case typ.IsList():
		for item := range v.Items() {
			sum = sum.Add(uint64(k.value(item)))
		}
		return sum
	case typ == flow.TypeEntity:
		return sum.Int(k.reference(v.Entity()))
	case typ == flow.TypeVec:
		return sum.Int(rounded(v.Vec().X)).Int(rounded(v.Vec().Y))
	case typ == flow.TypeText:
		return sum.Text(v.Text())
	}
	return sum.Int(v.Int())
}

func (k *keyer) valueOf(rule relevance.Variable, v flow.Value) digest.Sum {
	switch {
	case rule.OnlySet:
		return digest.Sum(0).Bool(v.IsSet())
	case v.Type() == flow.TypeInt:
		v = flow.Int(min(max(v.Int(), rule.Low), rule.High))
	}
	return k.value(v)
}

func (k *keyer) variable(rule relevance.Variable, v flow.Value) {
	k.key.add(uint64(k.valueOf(rule, v)))
}

func (k *keyer) block(rules []relevance.Variable, block int32) {
	for _, rule := range rules {
		var v flow.Value
		if block != 0 {
			v = k.e.Slots.Values[block+rule.Slot]
		}
		k.variable(rule, v)
	}
}

func (k *keyer) tagCounts(tag int32) bool {
	counts, known := k.Game.tagCounts[tag]
	if !known {
		counts = k.rules.Tag(k.e.Program.Tags.Names[tag])
		k.Game.tagCounts[tag] = counts
	}
	return counts
}

func (k *keyer) tags(entity int32) {
	var sum digest.Sum
	for edge, tag := range k.e.Tags.From(core.Left, entity) {
		if k.e.Tags.At(edge).N&1 != 0 && k.tagCounts(tag) {
			sum += digest.Sum(1).Text(k.e.Program.Tags.Names[tag])
		}
	}
	k.key.add(uint64(sum))
}

func (k *keyer) entity(entity *core.Entity) {
	e, index, rule := k.e, core.Index(entity.ID), &k.rules.Templates[entity.Template]
	sum := digest.Sum(entity.Template)<<32 | digest.Sum(entity.Level)<<8 | digest.Sum(entity.Flags)
	if !e.TemplateOf(entity).Declared {
		sum = sum.Text(entity.Name)
	}
	k.key.add(uint64(sum))
	k.tags(index)
	sum = 0
	for edge, slot := range e.Vars.From(core.Left, index) {
		if v := k.rules.EntityVars[slot]; v.Counts {
			sum += digest.Sum(slot).Add(uint64(k.valueOf(v, e.Slots.Values[e.Vars.At(edge).N])))
		}
	}
	for _, inside := range e.Inside.From(core.Left, index) {
		if v := e.Entities.At(inside); k.rules.Templates[v.Template].Volume && (entity.ID == k.player || rule.Position) {
			sum += digest.Sum(math.MaxUint32).Int(k.reference(v.ID))
		}
	}
	k.key.add(uint64(sum))
	if rule.Position && entity.ID != k.player {
		k.pose(entity.ID)
	}
}

func (k *keyer) pose(id flow.EntityID) {
	if !k.untimed && k.e.Entity(id) != nil {
		pose := k.host.Pose(id)
		k.key.add(uint64(digest.Sum(0).Int(rounded(pose.At.X)).Int(rounded(pose.At.Y)).Int(rounded(pose.Rotation))))
	}
}

func (k *keyer) levels() {
	for i, l := range k.e.Levels {
		if k.rules.Levels[i] {
			k.key.add(uint64(digest.Sum(i).Bool(l.Loaded).Bool(l.Started).Bool(l.WantUnload).Bool(l.WantLoad)))
		}
	}
	var sum digest.Sum
	for _, m := range k.e.Memories {
		rule, about := &k.rules.Templates[m.Template], digest.Sum(m.Template).Int(int64(m.Level)).Int(int64(m.Variable))
		isPose := m.Variable == core.MemoryPosition || m.Variable == core.MemoryRotation
		switch {
		case !rule.Counts || isPose && (!rule.Position || k.untimed):
		case m.Variable < 0:
			sum += about.Add(uint64(k.value(m.Value)))
		case k.rules.EntityVars[m.Variable].Counts:
			sum += about.Add(uint64(k.valueOf(k.rules.EntityVars[m.Variable], m.Value)))
		}
	}
	k.key.add(uint64(sum))
}

// keptData adds what the game has the stage save for it.
func (k *keyer) keptData() {
	kept, _ := k.parts.Kept() // an error has already kept the first snapshot from being taken
	var sum digest.Sum
	for name, data := range kept {
		sum += digest.Sum(0).Text(name).Text(string(data))
	}
	k.key.add(uint64(sum))
}
