# What the window asks when the folder has no scripts. offer.go sets the folder, and acts on the choice.
variables:
  folder: ""
  choice: ""
start: [Offer]
trees:
  Offer:
    do:
      ask:
        who: Stagecraft
        text: There are no scripts in ${folder} yet. What would you like to start with?
        options:
          - text: "A starter project: a keeper, a gate, a quest and a cutscene"
            do: {set: {choice: starter}}
          - text: Only a player, in an empty world
            do: {set: {choice: blank}}
          - text: Nothing. Close the window
            do: {set: {choice: nothing}}
