package core

import "github.com/stagecraft/stagecraft/flow"

// QuestStatus tells how far a quest has come.
func (st *store) QuestStatus(quest *Script) flow.QuestStatus {
	if st.Running(quest) {
		return flow.QuestActive
	}
	if result := st.Globals[quest.QuestResult.Slot]; result.IsSet() {
		return flow.QuestStatus(result.Text())
	}
	return flow.QuestUnknown
}

// QuestRunsReason tells why a quest cannot be started while QuestRuns.
const QuestRunsReason = "the quest is active already, and a quest runs once at a time"

// QuestRuns reports whether a script is a quest that runs, on whichever entity or level.
func (st *store) QuestRuns(script *Script) bool {
	return script.QuestResult != nil && st.FindRun(script, nil, AnyLevel) != nil
}

// endQuest remembers how a quest's run has ended.
func (st *store) endQuest(quest *Script, status flow.Status) {
	result := flow.QuestFailed
	if status == flow.Done {
		result = flow.QuestDone
	}
	st.Globals[quest.QuestResult.Slot] = flow.Text(string(result))
}

// questRun returns a quest's oldest run that is not being cancelled, on whichever entity or level, or nil.
func (st *store) questRun(quest *Script) *Run {
	wanted := func(run *Run) bool {
		return run != nil && run.Script == quest.Index && !st.Threads.At(run.Root).CancelPending()
	}
	// Searching all runs is slow, so the last answer is tried first.
	if run := st.Run(quest.lastFound); wanted(run) && st.RunCounts[quest.Index] == 1 {
		return run
	}
	var oldest *Run
	for run := range st.Runs.All() {
		if wanted(run) && (oldest == nil || run.ID < oldest.ID) {
			oldest, quest.lastFound = run, run.ID
		}
	}
	return oldest
}
