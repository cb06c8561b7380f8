// A lane of the timeline: its spans in arrays, and questions about a range of time.

function bytesOfBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const raw = atob(text);
  const bytes = new Uint8Array(raw.length);
  for (let i = 0; i < raw.length; i++) bytes[i] = raw.charCodeAt(i);
  return bytes;
}

class Lane {
  /** See packSpans in PageData.cpp. */
  constructor({ name, kind, spans }) {
    Object.assign(this, { name, kind });
    const bytes = bytesOfBase64(spans);
    let numbers = 0;
    for (let i = 0; i < bytes.length; i++) if (bytes[i] < 128) numbers++;
    const count = (this.count = numbers / 3);
    const sites = (this.sites = new Uint32Array(count));
    const starts = (this.starts = new Float64Array(count));
    /** The length of all spans before each. */
    const before = (this.before = new Float64Array(count + 1));
    let at = 0;
    const read = () => {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        const byte = bytes[at++];
        value += (byte & 127) * scale;
        if (byte < 128) return value;
      }
    };
    let end = 0;
    for (let i = 0; i < count; i++) {
      sites[i] = read();
      starts[i] = end + read();
      const length = read();
      before[i + 1] = before[i] + length;
      end = starts[i] + length;
    }
    this.end = end;
    this.busy = before[count];
  }

  lengthOf(span) {
    return this.before[span + 1] - this.before[span];
  }

  endOf(span) {
    return this.starts[span] + this.lengthOf(span);
  }

  /** The first span that does not end before this time, or `count`. */
  spanFrom(time) {
    return firstNot(this.count, (span) => this.endOf(span) < time);
  }

  spanNear(time) {
    const next = Math.min(this.spanFrom(time), this.count - 1);
    return next > 0 && time - this.endOf(next - 1) < this.starts[next] - time ? next - 1 : next;
  }

  busyBefore(time) {
    const span = this.spanFrom(time);
    return this.before[span] + (span < this.count ? Math.max(time - this.starts[span], 0) : 0);
  }

  /** The span in which the lane has been busy for so long. */
  spanAtBusy(busy) {
    return firstNot(this.count - 1, (span) => this.before[span + 1] <= busy);
  }
}
