# Prove these with: stagecraft explore assets/council
goals:
  the story ends: verdict != '' and card != ''

  Honest Oil:
    reach: card == 'Honest Oil'
    missable: true
  Not Proven:
    reach: card == 'Not Proven'
    missable: true
  The Second Watch:
    reach: card == 'The Second Watch'
    missable: true
  The Keeper's Answer:
    reach: card == "The Keeper's Answer"
    missable: true
