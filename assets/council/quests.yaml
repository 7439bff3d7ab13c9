# The quests only watch the story's variables, so they are right in whatever order Wren does things.
# The newest one gives the objective, and each state that a quest has been in is a line of the journal.
machines:
  Hearing:
    quest: The hearing
    states:
      Outside:
        journal: Go in out of the rain
        when:
          - {if: sealed, to: Door}
          - {if: arrived, to: Lamps}
      Lamps:
        journal: Light the lamps, so that the clerk can see (${count_tagged('Lit')} of 3)
        run:
          - wait_until: needs_oil
          - launch: DryLamp
        when:
          - {if: sealed, to: Door}
          - {if: saw_it_spit and count_tagged('Lit') == 3, to: Clerk}
      Clerk:
        journal: Ask the clerk for his seal
        when: {if: sealed, to: Door}
      Door:
        journal: Open the Council's door, when you are ready
        when: {if: verdict != '', to: end}

  DryLamp:
    quest: A dry lamp
    states:
      Store:
        journal: Find oil in the store, to the east
        when:
          - {if: has_key, to: Draw}
          - {if: needs_key, to: Key}
      Key:
        journal: Ask the sergeant for the key to the casks
        when: {if: has_key, to: Draw}
      Draw:
        journal: Unlock a cask in the store, and draw some oil
        when: {if: has_oil, to: Fill}
      Fill:
        journal: Fill the dry lamp by the clerk's desk
        when: {if: saw_it_spit, to: Evidence}
      Evidence:
        journal: There is water in the Council's oil. Who sold it to them?
        done: end
