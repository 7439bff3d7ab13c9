package cinematics

// CouncilTriggers returns the default fixture: the three triggers of the council intro.
func CouncilTriggers() []Trigger {
	return []Trigger{{
		ID:       "Trigger.CouncilIntro.EnterAntechamber",
		Kind:     AreaEnter,
		Volume:   "Volume.CouncilAntechamber.Entry",
		Sequence: "Seq.DataModel.CouncilIntro",
		Consume:  true,
		Priority: 100,
	}, {
		ID:           "Trigger.CouncilIntro.InteractDoor",
		Kind:         Interact,
		Interactable: "Interactable.CouncilDoor",
		Sequence:     "Seq.Composition.CouncilTrial",
		RequiredTag:  "Cinematic.Council.AccessGranted",
		Consume:      true,
		Priority:     200,
	}, {
		ID:           "Trigger.CouncilIntro.StoryEvent",
		Kind:         GameplayEvent,
		Event:        "GameplayEvent.Cinematic.CouncilIntro",
		Sequence:     "Seq.CouncilIntro.Abbreviated",
		ReplayUnsafe: true,
		Priority:     50,
	}}
}
