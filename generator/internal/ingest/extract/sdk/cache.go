package sdk

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/reuse"
)

// Source is the files that make one module. Either may be nil.
type Source struct {
	Declarations, Code *archive.File
}

type sourceKey struct {
	paths  [2]string
	hashes [2][32]byte
}

func (s Source) key() (key sourceKey, size int) {
	for i, file := range [...]*archive.File{s.Declarations, s.Code} {
		if file != nil {
			key.paths[i], key.hashes[i] = file.Path, file.Hash
			size += len(file.Data)
		}
	}
	return key, size
}

// Cache holds the modules of the last release that was read. The zero Cache is ready to use.
type Cache struct {
	modules reuse.Table[sourceKey, *Module]
}

// Modules returns the module of each source, calling parse, in parallel, for those that the last release lacked.
func (c *Cache) Modules(sources []Source, parse func(Source) *Module) []*Module {
	type job struct{ index, size int }
	var jobs []job
	modules := make([]*Module, len(sources))
	for i, source := range sources {
		key, size := source.key()
		if modules[i], _ = c.modules.Find(key); modules[i] == nil {
			jobs = append(jobs, job{i, size})
		}
	}
	c.modules.Drop() // a major release has few of the last one's, and needs their memory

	// A few files hold a third of the bytes. Started last, one of them would leave the other workers idle.
	slices.SortFunc(jobs, func(a, b job) int { return cmp.Compare(b.size, a.size) })
	parallel.For(len(jobs), func(n int) {
		source := sources[jobs[n].index]
		m := parse(source)
		for _, file := range [...]*archive.File{source.Declarations, source.Code} {
			if file != nil {
				m.Sources = append(m.Sources, file.Path)
			}
		}
		key, _ := source.key()
		c.modules.Put(key, m)
		modules[jobs[n].index] = m
	})
	c.modules.Done()
	return modules
}
