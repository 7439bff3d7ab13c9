package flow

// Code names a kind of Diagnostic. Codes are stable; messages are not.
type Code string

// Codes found while loading.
const (
	CodeSyntax        Code = "syntax"
	CodeYAMLTag       Code = "yaml-tag"
	CodeAmbiguous     Code = "ambiguous"
	CodeUnknownKey    Code = "unknown-key"
	CodeMissingKey    Code = "missing-key"
	CodeUnknownName   Code = "unknown-name"
	CodeDuplicateName Code = "duplicate-name"
	CodeBadName       Code = "bad-name"
	CodeTypeMismatch  Code = "type-mismatch"
	CodeCannotWait    Code = "cannot-wait"
	CodeCycle         Code = "cycle"
	CodeTooLarge      Code = "too-large"
	CodeMissingInput  Code = "missing-input"
	CodeUnreadable    Code = "unreadable"
	CodeUnsupported   Code = "unsupported"
)

// Codes reported while scripts run. A bad value or a missing input is found while loading where it can be.
const (
	CodeBadValue        Code = "bad-value"
	CodeMissingVariable Code = "missing-variable"
	CodeConditionFalse  Code = "condition-false"
	CodeStepFailed      Code = "step-failed"
	CodeRunFailed       Code = "run-failed"
	CodeLoopLimit       Code = "loop-limit"
	CodeEventLimit      Code = "event-limit"
	CodeQueueOverflow   Code = "queue-overflow"
	CodeEventExpired    Code = "event-expired"
	CodeWalkBlocked     Code = "walk-blocked"
	CodePanic           Code = "panic"
)

// Codes of saves, restores and reloads.
const (
	CodeSaveFailed     Code = "save-failed"
	CodePlaceGone      Code = "place-gone"
	CodePlaceChanged   Code = "place-changed"
	CodeLikelyRename   Code = "likely-rename"
	CodePlaceAmbiguous Code = "place-ambiguous"
	CodeValueDropped   Code = "value-dropped"
)

// Codes of the checker's warnings, which look across all the scripts of a project.
const (
	CodeNeverSent        Code = "never-sent"
	CodeNeverHeard       Code = "never-heard"
	CodeNeverTagged      Code = "never-tagged"
	CodeNeverPlayed      Code = "never-played"
	CodeNeverStarted     Code = "never-started"
	CodeNeverLoaded      Code = "never-loaded"
	CodeNeverSet         Code = "never-set"
	CodeNoOptions        Code = "no-options"
	CodeNoVolume         Code = "no-volume"
	CodeSharedQuest      Code = "shared-quest"
	CodeSkipDiffers      Code = "skip-differs"
	CodeNeverWins        Code = "never-wins"
	CodeUnreachableState Code = "unreachable-state"
	CodeUnreachableNode  Code = "unreachable-node"
	CodeGateEndsLoop     Code = "gate-ends-loop"
	CodeReplayDiverges   Code = "replay-diverges"
)

// Codes of the checker's warnings about shown texts and their translations.
const (
	CodeBadMarkup            Code = "bad-markup"
	CodeMissingTranslation   Code = "missing-translation"
	CodeStaleTranslation     Code = "stale-translation"
	CodeMalformedTranslation Code = "malformed-translation"
)
