package dialogue

// Render returns words that belong to no line, such as a quest's, as the player reads them. Fills are the values of
// their ${...}, as the function that was given to Keep has worked them out.
func (d *Dialogue) Render(w *Words, fills string) string {
	shown, _ := d.showText(w, fills)
	return shown
}
