package archive

import (
	"crypto/sha256"
	"io"
	"sync"
)

// content is a file without its name.
type content struct {
	data string
	hash [32]byte
}

// likeness finds content that an earlier Tree already holds. It is safe for concurrent use.
type likeness struct {
	byPath   map[string]*File
	byHash   map[[32]byte]*File
	inflated map[packing]content
	printed  map[entityName]printedEntity
}

func newLikeness(tree *Tree) *likeness {
	if tree == nil {
		return &likeness{}
	}
	like := &likeness{
		byPath:   make(map[string]*File, len(tree.Files)),
		byHash:   make(map[[32]byte]*File, len(tree.Files)),
		inflated: tree.inflated,
		printed:  tree.printed,
	}
	for i := range tree.Files {
		file := &tree.Files[i]
		like.byPath[file.Path], like.byHash[file.Hash] = file, file
	}
	return like
}

// keep returns data as content that outlives the caller's buffer. Comparing with the file of the same name comes
// first, being much cheaper than hashing; whether path will lose its leading folder is not known yet.
func (l *likeness) keep(path string, data []byte) (c content, shared bool) {
	_, stripped := splitTop(path)
	for _, guess := range [...]string{stripped, path} {
		if file := l.byPath[guess]; file != nil && file.Data == string(data) {
			return content{file.Data, file.Hash}, true
		}
	}
	hash := sha256.Sum256(data)
	if file := l.byHash[hash]; file != nil {
		return content{file.Data, hash}, true
	}
	return content{string(data), hash}, false
}

// scratch is a buffer that is reused from one file to the next.
type scratch []byte

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// fill reads exactly size bytes. They are valid until the next call.
func (s *scratch) fill(r io.Reader, size int64) ([]byte, error) {
	if int64(cap(*s)) < size {
		*s = make([]byte, size+min(size, 1<<20))
	}
	data := (*s)[:size]
	_, err := io.ReadFull(r, data)
	return data, err
}
