package flow

// QuestStatus tells how far a quest has come. It is also what quest('Name') gives in a script.
type QuestStatus string

// The statuses of a quest.
const (
	QuestUnknown QuestStatus = "unknown" // it has never been started
	QuestActive  QuestStatus = "active"
	QuestDone    QuestStatus = "done"   // its machine has gone to end
	QuestFailed  QuestStatus = "failed" // its machine has gone to fail, or was stopped
)

// QuestInfo is a quest as the player reads it, in the current language.
type QuestInfo struct {
	Name   string // of its machine
	Title  string
	Status QuestStatus
	// Journal has the line of each state that the quest has been in, oldest first. A state that is entered again
	// moves to the end. The active state's line shows current values, and the others those with which they were left.
	Journal []string
	// Objective is the last line of the Journal while the quest is active, and otherwise "".
	Objective string
}
