package machine

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// AppendQuests appends the quests that have been started, in that order, as the player reads them. It uses the memory
// of any items past the list's length again.
func (set *Set) AppendQuests(e *core.Engine, list []flow.QuestInfo) []flow.QuestInfo {
	set.startedQuests = set.startedQuests[:0]
	for _, m := range set.quests {
		if e.QuestStatus(m.script) != flow.QuestUnknown {
			set.startedQuests = append(set.startedQuests, m)
		}
	}
	slices.SortStableFunc(set.startedQuests, func(a, b *Machine) int {
		return cmp.Compare(e.Globals[a.quest.started.Slot].Int(), e.Globals[b.quest.started.Slot].Int())
	})
	for _, m := range set.startedQuests {
		list = slices.Grow(list, 1)[:len(list)+1]
		info := &list[len(list)-1]
		*info = flow.QuestInfo{
			Name: m.script.Name, Title: set.Dialogue.Render(m.quest.title, ""), Status: e.QuestStatus(m.script),
			Journal: set.appendJournal(e, m, info.Journal[:0]),
		}
		if last := len(info.Journal) - 1; last >= 0 && info.Status == flow.QuestActive {
			info.Objective = info.Journal[last]
		}
	}
	return list
}

// appendJournal appends the lines of a quest, oldest first.
func (set *Set) appendJournal(e *engine, m *Machine, journal []string) []string {
	var root *thread
	if run := e.FindRun(m.script, nil, core.AnyLevel); run != nil {
		root = e.Threads.At(run.Root)
	}
	var active *journalLine
	set.pastLines = set.pastLines[:0]
	for _, line := range m.quest.lines {
		if root != nil && e.StepOf(root) == line.step {
			active = line
		} else if e.Globals[line.added.Slot].IsSet() {
			set.pastLines = append(set.pastLines, line)
		}
	}
	slices.SortFunc(set.pastLines, func(a, b *journalLine) int {
		return cmp.Compare(e.Globals[a.added.Slot].Int(), e.Globals[b.added.Slot].Int())
	})
	for _, line := range set.pastLines {
		journal = append(journal, set.Dialogue.Render(line.words, line.keptValues(e)))
	}
	if active != nil {
		journal = append(journal, set.Dialogue.Render(active.words, active.currentValues(e, root)))
	}
	return journal
}

// keptValues returns the values of the line's ${...} from when its state was last entered or left.
func (line *journalLine) keptValues(e *engine) string {
	if line.kept == nil {
		return ""
	}
	return e.Globals[line.kept.Slot].Text()
}

// currentValues returns the values of the line's ${...} as they are now, or the kept ones if they cannot be read.
func (line *journalLine) currentValues(e *engine, root *thread) string {
	values := line.keptValues(e)
	if line.fills != nil {
		e.Peek(root, func() {
			if now := line.fills(e); !e.Faulted() {
				values = now.Text()
			}
		})
	}
	return values
}
