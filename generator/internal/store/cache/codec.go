package cache

import (
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/shamaton/msgpack/v3"
)

// Values are compressed MessagePack. It keeps every exported field, whatever its JSON tag, tells nil from empty, and
// unlike gob has no cost for each small value. Fields go by position, since only the program that wrote a file has its key.
// S2 makes a larger cache than Zstandard would, in a third of the time.

// buffers spare a build gigabytes of garbage.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// newBuffer returns an empty one, for the caller to put back.
func newBuffer() *[]byte {
	buffer := buffers.Get().(*[]byte)
	*buffer = (*buffer)[:0]
	return buffer
}

// encode returns a value's bytes, in room if that is large enough.
func encode(room []byte, value any) ([]byte, error) {
	plain, err := msgpack.MarshalAsArray(value)
	if err != nil {
		return room, err
	}
	return s2.Encode(room[:cap(room)], plain), nil
}

func decode(data []byte, value any) error {
	plain, err := s2.Decode(nil, data) // not into a shared buffer: the value's byte slices point into it
	if err != nil {
		return err
	}
	return msgpack.UnmarshalAsArray(plain, value)
}
