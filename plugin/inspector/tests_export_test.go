package inspector

// WatchedChoice returns the option that is lit in the picture of the route that is being watched.
func (in *Inspector) WatchedChoice() int {
	shown, _ := in.tests.watched.scene.View.Dialogue()
	return shown.Selected
}
