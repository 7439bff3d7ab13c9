package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// quest is what a machine with a title has besides. All that it remembers is in globals that belong to the machine's
// places, so it outlasts the run, and follows a state through edits.
type quest struct {
	title   *dialogue.Words
	started *core.Variable // the serial number of its latest run, which orders the quests
	lines   []*journalLine
}

// journalLine is a state's line in its quest's journal.
type journalLine struct {
	words *dialogue.Words
	step  *core.Step     // of its state
	added *core.Variable // the ticket with which its state was last entered, which orders the lines; unset if it never was
	// fills works out the values of its ${...}, and kept has them from when the state was last entered or left.
	// Both are nil if it has none.
	fills func(*engine) flow.Value
	kept  *core.Variable
}

// declareQuest makes the machine a quest, if it has a title.
func (set *Set) declareQuest(b *tree.Builder, m *Machine) {
	if m.spec.Quest == "" {
		return
	}
	m.quest = &quest{started: b.Remember("quest started", flow.TypeInt)}
	m.script.QuestResult = b.Remember("quest result", flow.TypeText)
	set.quests = append(set.quests, m)
}

// compileTitle compiles the quest's title, if the machine is one.
func (set *Set) compileTitle(b *tree.Builder, m *Machine) {
	if m.quest == nil {
		return
	}
	src := m.spec.Source.At("quest")
	spec := dialogue.WordsSpec{Kind: locale.Quest, Text: flow.Expr(m.spec.Quest), Source: src}
	m.quest.title = set.Dialogue.CompileWords(&b.Scope, spec, func(string, flow.Type, func(*engine) flow.Value) *core.Variable {
		b.Errorf(flow.CodeBadValue, src.Start(), "a quest's title is always the same; put what changes into a state's journal")
		return nil
	})
}

// compileJournal compiles the state's line of the journal, if it has one.
func (set *Set) compileJournal(b *tree.Builder, s *state) {
	src := s.spec.Source.At("journal")
	if s.spec.Journal == "" {
		return
	}
	if s.machine.quest == nil {
		b.Errorf(flow.CodeMissingKey, src.Head(), "only a quest has a journal; give %s a title with quest", s.machine.script.Name)
		return
	}
	line := &journalLine{step: s.step, added: b.Remember("journal order", flow.TypeInt)}
	spec := dialogue.WordsSpec{Kind: locale.Journal, Text: flow.Expr(s.spec.Journal), Source: src}
	b.HearOnly(s.events...)
	line.words = set.Dialogue.CompileWords(&b.Scope, spec, func(_ string, typ flow.Type, fills func(*engine) flow.Value) *core.Variable {
		line.fills, line.kept = fills, b.Remember("journal values", typ)
		return line.kept
	})
	s.journal, s.machine.quest.lines = line, append(s.machine.quest.lines, line)
}

// begin empties the journal for a new run.
func (q *quest) begin(e *engine, root *thread) {
	*e.Slot(root, q.started) = flow.Int(int64(core.Serial(e.RunOf(root).ID)))
	for _, line := range q.lines {
		*e.Slot(root, line.added) = flow.Value{}
	}
}

// enter adds the line to the end of the journal.
func (line *journalLine) enter(e *engine, root *thread) {
	*e.Slot(root, line.added) = flow.Int(int64(root.Ticket))
	line.keepValues(e, root)
	e.ReportFault(root, line.step.Place)
}

// leave fixes the line's values as its state is left. If they can no longer be read, it keeps those from the entry.
func (line *journalLine) leave(e *engine, root *thread) {
	if !e.Slot(root, line.added).IsSet() {
		*e.Slot(root, line.added) = flow.Int(int64(root.Ticket)) // an edit has added the line
	}
	if !e.Faulted() {
		line.keepValues(e, root)
		_ = e.TakeFault()
	}
}

func (line *journalLine) keepValues(e *engine, root *thread) {
	if line.fills == nil {
		return
	}
	if values := line.fills(e); !e.Faulted() {
		*e.Slot(root, line.kept) = values
	}
}
