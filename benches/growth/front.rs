//! A scenario of any size under any rule set: a front of sectors that are all alike. Each has
//! two roads, a wood, an objective, and two brigades a side.

const WIDTH: u32 = 40;
const DEPTH: u32 = 56;

/// The widest table takes so many sectors. The troops of any more stand behind those, in ranks so
/// far apart.
const MOST_ABREAST: u32 = 15;
const A_RANK: u32 = 14;

/// Where each brigade and its road are, from the left of their sector.
const LANES: [u32; 2] = [10, 30];

struct Army {
    name: &'static str,
    baseline: &'static str,
    /// Which of the three junctions on each road is at its baseline.
    row: u32,
}

const ARMIES: [Army; 2] = [
    Army { name: "Blue", baseline: "South", row: 0 },
    Army { name: "Red", baseline: "North", row: 2 },
];

/// `units` is how many there are in a brigade.
pub fn scenario(rules: &str, sectors: u32, units: u32) -> String {
    let (abreast, depth) = (sectors.min(MOST_ABREAST), depth(sectors));
    let (lanes, middle) = (2 * abreast, depth / 2);
    let aims = if rules == "written-orders" {
        format!(
            "goals: [Exit(side: \"Blue\", commands: {sectors}, by: [{}])]",
            ARMIES[1].entries(lanes)
        )
    } else {
        let objective =
            |at| format!("(name: \"Well {at}\", at: ({}, {middle}), radius: 3)", at * WIDTH + 20);
        format!("objectives: [{}]", list(0..abreast, objective))
    };
    let junctions = list(0..3 * lanes, |it| {
        format!("(number: {}, at: ({}, {}))", it + 1, x(it / 3), it % 3 * middle)
    });
    let roads = list(0..lanes, |lane| road((1..=3).map(|row| 3 * lane + row)));
    let lateral = road((0..lanes).map(|lane| 3 * lane + 2));
    let woods = list(0..abreast, |sector| {
        let [low, high] = [middle - 8, middle - 2];
        let [left, right] = [1, 6].map(|it| sector * WIDTH + it);
        format!(
            "Woods(outline: [({left}, {low}), ({right}, {low}), ({right}, {high}), ({left}, {high})])"
        )
    });
    format!(
        "(format: 1, rules: \"{rules}\", title: \"A front\", briefing: \"\", table: ({}, {depth}),
         first: \"Blue\", victory: (turns: 10, {aims}, otherwise: Draw), sides: [{}],
         junctions: [{junctions}], terrain: [{roads}, {lateral}, {woods}])",
        abreast * WIDTH,
        list(ARMIES, |army| army.muster(rules, sectors, units)),
    )
}

impl Army {
    fn entries(&self, lanes: u32) -> String {
        list(0..lanes, |lane| (3 * lane + self.row + 1).to_string())
    }

    /// So far in from its baseline.
    fn at(&self, x: u32, forward: u32, sectors: u32) -> String {
        format!("at: ({x}, {})", if self.row == 0 { forward } else { depth(sectors) - forward })
    }

    fn muster(&self, rules: &str, sectors: u32, units: u32) -> String {
        let Self { name, baseline, .. } = self;
        let brigades = |sector: u32| {
            list(2 * sector..2 * sector + 2, |lane| self.brigade(rules, lane, sectors, units))
        };
        let commands = list(0..sectors, |sector| match rules {
            "order-chits" | "command-cards" => {
                let place = self.at(
                    sector % MOST_ABREAST * WIDTH + 20,
                    5 + sector / MOST_ABREAST * A_RANK,
                    sectors,
                );
                format!(
                    "(name: \"{name} Division {sector}\", place: ({place}), commands: [{}])",
                    brigades(sector)
                )
            }
            _ => brigades(sector),
        });
        let entries = if rules == "written-orders" {
            self.entries(2 * sectors.min(MOST_ABREAST))
        } else {
            String::new()
        };
        format!(
            "(name: \"{name}\", briefing: \"\", colour: (90, 90, 90), baseline: {baseline}, entries: [{entries}],
             commander: (name: \"General {name}\", {}), commands: [{commands}])",
            self.at(sectors.min(MOST_ABREAST) * WIDTH / 2, 2, sectors),
        )
    }

    fn brigade(&self, rules: &str, lane: u32, sectors: u32, units: u32) -> String {
        let units = list(0..units, |unit| {
            let troops = match (rules, unit % 2) {
                ("killer-beads", 0) => "troops: (kind: Pike)",
                ("killer-beads", _) => "troops: (kind: Shot)",
                _ => "",
            };
            format!("(name: \"Regiment {unit}\", arm: Foot, stands: 4, {troops})")
        });
        let place = self.at(x(lane), 12 + lane / 2 / MOST_ABREAST * A_RANK, sectors);
        let particulars = match rules {
            "written-orders" if sectors <= MOST_ABREAST => String::new(),
            "command-cards" => format!("leader: (status: 4), place: ({place}),"),
            _ => format!("place: ({place}),"),
        };
        format!("(name: \"{} Brigade {lane}\", {particulars} units: [{units}])", self.name)
    }
}

fn depth(sectors: u32) -> u32 {
    DEPTH + 2 * A_RANK * ((sectors - 1) / MOST_ABREAST)
}

fn x(lane: u32) -> u32 {
    lane / 2 % MOST_ABREAST * WIDTH + LANES[lane as usize % 2]
}

fn road(junctions: impl Iterator<Item = u32>) -> String {
    format!("Road(through: [{}])", list(junctions, |it| format!("At({it})")))
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    Vec::from_iter(items.into_iter().map(text)).join(", ")
}
