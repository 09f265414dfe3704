package archive

import (
	"crypto/sha256"
	"io"
	"strings"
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

// read is keep for the next bytes of a stream. A large file has most likely changed, and goes straight to where it stays.
func (l *likeness) read(path string, from io.Reader, size int64, buffer *scratch) (c content, shared bool, err error) {
	const large = 1 << 20
	if size < large {
		data, err := buffer.fill(from, size)
		c, shared = l.keep(path, data)
		return c, shared, err
	}
	var data strings.Builder
	data.Grow(int(size))
	hash := sha256.New()
	_, err = io.CopyN(io.MultiWriter(&data, hash), from, size)
	hash.Sum(c.hash[:0])
	if file := l.byHash[c.hash]; file != nil {
		return content{file.Data, c.hash}, true, err
	}
	return content{data.String(), c.hash}, false, err
}

// scratch is a buffer that is reused from one file to the next.
type scratch []byte

// fill reads exactly size bytes. They are valid until the next call.
func (s *scratch) fill(r io.Reader, size int64) ([]byte, error) {
	if int64(cap(*s)) < size {
		*s = make([]byte, size+min(size, 1<<20))
	}
	data := (*s)[:size]
	_, err := io.ReadFull(r, data)
	return data, err
}
