module github.com/stagecraft/stagecraft/bench

go 1.25.0

require github.com/stagecraft/stagecraft v0.0.0

replace github.com/stagecraft/stagecraft => ../
