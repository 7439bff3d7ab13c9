levels:
  yard: yard.tmx
start: yard
