package flow

// Codes of the checker's warnings, which look across all the scripts of a project.
const (
	CodeNeverSent        Code = "never-sent"
	CodeNeverHeard       Code = "never-heard"
	CodeNeverTagged      Code = "never-tagged"
	CodeNeverPlayed      Code = "never-played"
	CodeNeverWins        Code = "never-wins"
	CodeUnreachableState Code = "unreachable-state"
	CodeUnreachableNode  Code = "unreachable-node"
	CodeGateEndsLoop     Code = "gate-ends-loop"
	CodeReplayDiverges   Code = "replay-diverges"
)
