package tracks

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// shardSize is the most that a shard holds on average, in bytes. What is larger by itself has a script of its own.
const shardSize = 96 << 10

// Layout says where the pieces are.
type Layout struct {
	Entities string `json:"entities"` // the script that lists every Entity
	// Shards is how many of the Scripts are shards, named by their numbers from 0. A hash of a token gives its shard.
	Shards  int               `json:"shards"`
	Scripts map[string]Script `json:"scripts"` // by name
}

// Script is a file that holds a Batch.
type Script struct {
	Address string `json:"address"`
	// Moves is a hexadecimal number, with the bit of each release set in which a subject may differ from the next lower.
	Moves string `json:"moves"`
}

// Batch is some subjects. Renames of one former token are in one batch, sorted by the new.
type Batch struct {
	Subjects []json.RawMessage `json:"subjects" ts:"Subject[]"`
	// Elsewhere names the other scripts that have subjects on a token of this shard.
	Elsewhere map[string][]string `json:"elsewhere,omitempty"`
}

// Writer writes a value as a script, and returns its address.
type Writer func(name string, value any) (address string, err error)

// WriteShards writes the pieces. A script's bytes depend only on its own pieces and on the number of shards, which changes
// when the data has doubled.
func WriteShards(pieces []*Piece, write Writer) (layout Layout, err error) {
	pieces = slices.SortedFunc(slices.Values(pieces), func(a, b *Piece) int {
		return cmp.Or(cmp.Compare(a.Token, b.Token), cmp.Compare(a.From, b.From))
	})
	entities := []Entity{}
	for _, piece := range pieces {
		if piece.From == "" {
			entities = append(entities, piece.Entity)
		}
	}
	if layout.Entities, err = write("entities", entities); err != nil {
		return layout, err
	}
	layout.Shards, layout.Scripts = shardCount(sizeOf(pieces)), map[string]Script{}
	for name, s := range spread(pieces, layout.Shards) {
		address, err := write(name, s.Batch)
		if err != nil {
			return layout, err
		}
		layout.Scripts[name] = Script{address, s.moves.Text(16)}
	}
	return layout, nil
}

// filling is a Batch in the making.
type filling struct {
	Batch
	moves big.Int
}

func newFilling() *filling {
	return &filling{Batch: Batch{Subjects: []json.RawMessage{}, Elsewhere: map[string][]string{}}}
}

// spread returns the content of each script, by name.
func spread(pieces []*Piece, shards int) map[string]*filling {
	scripts := map[string]*filling{}
	for n := range shards {
		scripts[strconv.Itoa(n)] = newFilling()
	}
	shardName := func(token string) string { return strconv.Itoa(shardOf(token, shards)) }
	for _, group := range together(pieces) {
		name := shardName(group[0].Token)
		if sizeOf(group) > shardSize {
			sum := sha256.Sum256([]byte(group[0].Token + " " + group[0].From))
			name = fmt.Sprintf("x%x", sum[:8])
			scripts[name] = newFilling()
		}
		s := scripts[name]
		for _, piece := range group {
			s.Subjects = append(s.Subjects, piece.Data)
			for _, release := range piece.Moves {
				s.moves.SetBit(&s.moves, release, 1)
			}
			for _, token := range []string{piece.Token, cmp.Or(piece.From, piece.Token)} {
				if home := shardName(token); home != name {
					elsewhere := scripts[home].Elsewhere
					elsewhere[token] = sortedSet(append(elsewhere[token], name))
				}
			}
		}
	}
	return scripts
}

// together groups sorted pieces into those that the page needs at once: an entity alone, and the renames that are
// linked by their tokens, since what one of those shows depends on which others hold for the pair of releases.
func together(pieces []*Piece) (groups [][]*Piece) {
	joined := map[string]string{} // leads from a token to a lower one of its family
	lowest := func(token string) string {
		for joined[token] != "" {
			token = joined[token]
		}
		return token
	}
	for _, piece := range pieces {
		if piece.From == "" {
			groups = append(groups, []*Piece{piece})
		} else if a, b := lowest(piece.Token), lowest(piece.From); a != b {
			joined[max(a, b)] = min(a, b)
		}
	}
	families := map[string][]*Piece{}
	for _, piece := range pieces {
		if piece.From != "" {
			family := lowest(piece.Token)
			families[family] = append(families[family], piece)
		}
	}
	for _, family := range slices.Sorted(maps.Keys(families)) {
		groups = append(groups, families[family])
	}
	return groups
}

func sizeOf(pieces []*Piece) (size int) {
	for _, piece := range pieces {
		size += len(piece.Data)
	}
	return size
}

func shardCount(size int) int {
	count := 1
	for count*shardSize < size {
		count *= 2
	}
	return count
}

// shardOf returns the shard of a token, which is also that of its methods. assets/src/compare/archive.ts does the same.
func shardOf(token string, shards int) int {
	hash := fnv.New32a()
	hash.Write([]byte(api.MethodOwner(token)))
	return int(hash.Sum32()>>8) % shards // the lowest bits of this hash are its weakest
}
