package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// memoryWords spells, for a file, what a level remembers besides variables, removals and enabled.
var memoryWords = []struct {
	about int32
	word  string
	typ   flow.Type
}{
	{core.MemoryPosition, "position", flow.TypeVec},
	{core.MemoryRotation, "rotation", flow.TypeFloat},
	{core.MemoryTagAdded, "tag added", flow.TypeText},
	{core.MemoryTagRemoved, "tag removed", flow.TypeText},
	{core.MemorySpawned, "spawned", flow.TypeText},
}

func (c *capturer) memories() {
	for _, m := range c.Memories {
		saved := Memory{Template: c.Program.Templates[m.Template].Key, Serial: m.Serial}
		if m.Serial != 0 {
			saved.Level = c.Program.Levels.Names[m.Level]
		}
		switch enabled := m.Value.Bool(); {
		case m.Variable == core.MemoryRemoved:
			saved.Removed = true
		case m.Variable == core.MemoryEnabled:
			saved.Enabled = &enabled
		case m.Variable >= 0:
			saved.Variable = Variable{Name: c.Program.EntityVars.List[m.Variable].Name, Value: ValueOf(m.Value)}
		}
		for _, kind := range memoryWords {
			if kind.about == m.Variable {
				saved.About, saved.Variable.Value = kind.word, ValueOf(m.Value)
			}
		}
		c.image.Memories = append(c.image.Memories, saved)
	}
}

// memories keeps those that are about something that the scripts still have, and that its level still remembers.
func (m *migrator) memories() {
	for _, saved := range m.image.Memories {
		template := m.Program.Keyed(saved.Template)
		if template == nil {
			m.lostMemory(saved)
		}
		if template == nil || template.Index == 0 || template.Declared != (saved.Serial == 0) {
			continue
		}
		memory := core.Memory{Level: template.Level, Template: template.Index, Serial: saved.Serial}
		if saved.Serial != 0 {
			memory.Level, _ = m.level(saved.Level) // one that is gone gives main, which keeps nothing
		}
		if m.memoryValue(&memory, saved) && m.Program.Levels.List[memory.Level].Keeps(memory) {
			m.Memories = append(m.Memories, memory)
		}
	}
}

// memoryValue fills in what a memory is about and its value, and reports whether those fit the scripts.
func (m *migrator) memoryValue(memory *core.Memory, saved Memory) (fits bool) {
	value := m.IDs.Value(saved.Variable.Value)
	for _, kind := range memoryWords {
		if kind.word == saved.About {
			memory.Variable, memory.Value = kind.about, value
			isTag := kind.about == core.MemoryTagAdded || kind.about == core.MemoryTagRemoved
			return value.Type() == kind.typ && (!isTag || core.CheckTag(value.Text()) == nil)
		}
	}
	switch v := m.Program.EntityVars.Find(saved.Variable.Name); {
	case saved.Removed:
		memory.Variable = core.MemoryRemoved
	case saved.Enabled != nil:
		memory.Variable, memory.Value = core.MemoryEnabled, flow.Bool(*saved.Enabled)
	case v == nil:
		m.lostEntityVariable(saved.Variable)
		return false
	case core.NamesEntities(v.Type, value):
		memory.Variable, memory.Value = v.Slot, value
	default:
		memory.Variable = v.Slot
		memory.Value, fits = m.value(saved.Variable, v)
		return fits
	}
	return true
}
