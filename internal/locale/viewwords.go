package locale

// The words of package view's own. They are named here so that an export, which links no view, can list them.
const (
	SkipText   = "Hold to skip"
	TapText    = "Tap"
	ClickText  = "Click"
	DoneText   = "Done"
	FailedText = "Failed"
)

// ViewWords returns all of those.
func ViewWords() []string { return []string{SkipText, TapText, ClickText, DoneText, FailedText} }
