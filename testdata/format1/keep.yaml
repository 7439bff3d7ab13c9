# The driver gives every game data of its own to keep, and logs it at the end. This one has nothing else.
variables: {gold: 3}
events: {Go: {}}
