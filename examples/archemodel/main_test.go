package main

func Example() {
	main()
	// Output:
	// A mine at 100 leaves 2 hp
	// A mine at 200 leaves 1 hp
	// A mine at 300 leaves 0 hp
	// 2 mines are left after 73 ticks
}
