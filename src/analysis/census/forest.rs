//! Sets that can be joined, and which points belong together by their distance.

/// A union-find forest over the numbers from 0. A set's root is its least member.
pub struct Forest(Vec<u32>);

/// y, x, and the member that the point belongs to.
pub type Point = (i64, i64, u32);

/// Points of one row that are joined.
struct Span {
    y: i64,
    left: i64,
    /// The furthest x that is near its last point.
    reach: i64,
    member: u32,
}

impl Forest {
    pub fn new(members: usize) -> Self {
        Self((0..members as u32).collect())
    }

    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        if a != b {
            let (a, b) = (self.root(a), self.root(b));
            self.0[a.max(b) as usize] = a.min(b);
        }
    }

    /// Joins the members whose points are no more than `gap` apart, across and down.
    ///
    /// Near points of a row become one span. Then each row's spans are merged with those of the rows above.
    pub fn join_near(&mut self, mut points: Vec<Point>, gap: i64) {
        points.sort_unstable_by_key(|&(y, x, _)| ((y as i128) << 64) + x as i128);
        let mut spans: Vec<Span> = Vec::with_capacity(points.len());
        for (y, x, member) in points {
            match spans.last_mut().filter(|span| span.y == y && x <= span.reach) {
                Some(span) => {
                    span.reach = x + gap;
                    self.join(span.member, member);
                }
                None => spans.push(Span { y, left: x, reach: x + gap, member }),
            }
        }
        let rows: Vec<&[Span]> = spans.chunk_by(|a, b| a.y == b.y).collect();
        for (index, row) in rows.iter().enumerate() {
            for above in rows[..index].iter().rev().take_while(|above| above[0].y + gap >= row[0].y) {
                self.join_rows(above, row);
            }
        }
    }

    fn join_rows(&mut self, mut upper: &[Span], mut lower: &[Span]) {
        while let ([a, ..], [b, ..]) = (upper, lower) {
            if a.left <= b.reach && b.left <= a.reach {
                self.join(a.member, b.member);
            }
            if a.reach < b.reach { upper = &upper[1..] } else { lower = &lower[1..] }
        }
    }

    /// The items, one for each member, gathered by set.
    pub fn gather<T>(&mut self, items: Vec<T>) -> Vec<Vec<T>> {
        let (mut sets, mut places) = (Vec::<Vec<T>>::new(), Vec::with_capacity(items.len()));
        for (member, item) in (0..).zip(items) {
            let place = places.get(self.root(member) as usize).copied().unwrap_or(sets.len());
            if place == sets.len() {
                // Room for any common object.
                sets.push(Vec::with_capacity(8));
            }
            places.push(place);
            sets[place].push(item);
        }
        sets
    }
}
