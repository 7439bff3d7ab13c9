triggers:
  - id: Trigger.CouncilIntro.EnterAntechamber
    kind: area_enter
    volume: Volume.CouncilAntechamber.Entry
    sequence: Seq.DataModel.CouncilIntro
    consume: true
    priority: 100

  - id: Trigger.CouncilIntro.InteractDoor
    kind: interact
    interactable: Interactable.CouncilDoor
    sequence: Seq.Composition.CouncilTrial
    required_tag: Cinematic.Council.AccessGranted
    consume: true
    priority: 200

  - id: Trigger.CouncilIntro.StoryEvent
    kind: gameplay_event
    event: GameplayEvent.Cinematic.CouncilIntro
    sequence: Seq.CouncilIntro.Abbreviated
    replay_safe: false
    priority: 50
