package flow

// Codes of the checker's warnings, which look across all the scripts of a project.
const (
	CodeNeverSent        Code = "never-sent"
	CodeNeverTagged      Code = "never-tagged"
	CodeNeverPlayed      Code = "never-played"
	CodeNeverWins        Code = "never-wins"
	CodeUnreachableState Code = "unreachable-state"
	CodeUnreachableNode  Code = "unreachable-node"
	CodeGateEndsLoop     Code = "gate-ends-loop"
	CodeReplayDiverges   Code = "replay-diverges"
)
