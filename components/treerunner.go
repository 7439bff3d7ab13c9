package components

// TreeRunner runs a script on its entity: a tree, or any other kind. Adding it starts the script in the next Update, and
// removing it stops the script. An entity that has it joins the stage by itself. Saves hold it.
//
// From the end of that Update, the entity has exactly one of Running, Succeeded and Failed.
type TreeRunner struct {
	// Tree is the script's name, from the stage's Text method. Changing it stops the old script and starts the new one.
	Tree Text
	// Started is set by the stage. Clear it to run the script again from its start.
	Started bool
}

// Running marks an entity whose TreeRunner's script has yet to end.
type Running struct{}

// Succeeded marks an entity whose TreeRunner's script has ended with success.
type Succeeded struct{}

// Failed marks an entity whose TreeRunner's script has failed, was stopped by something else, or could not start.
type Failed struct{}
