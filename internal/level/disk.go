package level

import (
	"io/fs"
	"os"
)

// Disk is the operating system's files. Unlike os.DirFS, it takes absolute paths and ones that start with "..".
type Disk struct{}

// Open opens the named file.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat describes the named file without opening it.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// ReadDir lists the named folder.
func (Disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
