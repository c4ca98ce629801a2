//! A morale test on the panel: the five bands as a bar, without Command Points and with them.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, Vec2, WidgetType, vec2};
use galloper_rules::command_cards::{Cp, Field, Outcome, Regiment, Test, Values};

use super::{stepper, title};
use crate::{
    desks::command_cards::wallet::Wallet,
    widgets::{
        announce, one_line,
        theme::{self, DIM, GOLD},
    },
};

/// From dark to light as the outcome gets better, so that they read in greyscale too.
const BANDS: [Color32; 5] = [
    Color32::from_rgb(104, 26, 26),
    Color32::from_rgb(168, 78, 48),
    Color32::from_rgb(140, 132, 112),
    Color32::from_rgb(150, 190, 170),
    Color32::from_rgb(208, 234, 222),
];
const BAR: f32 = 13.0;
const CAPTION: f32 = 52.0;

pub fn legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (outcome, colour) in Outcome::ALL.into_iter().zip(BANDS) {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(9.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, colour);
            one_line(ui, outcome.title(), theme::sans(10.5), DIM);
            ui.add_space(2.0);
        }
    });
}

/// The second bar is for the cards put down or, while there are none, for one that might be.
pub fn test(
    ui: &mut Ui,
    wallet: &mut Wallet,
    field: &Field,
    (index, unit): (usize, &Regiment),
    hovered: Option<Cp>,
) {
    let (corps, name, values) =
        (wallet.rows[index].corps, field.unit_name(unit.id), field.values());
    let (paid, lowest) = (
        wallet.cards(field, corps, Some(unit.id)).iter().sum::<Cp>(),
        wallet.free(field, corps).next_back(),
    );
    let bare = field.test_of(unit, Cp(0));
    title(ui, field, unit, |ui| {
        let last =
            wallet.down.iter().rfind(|(_, on)| **on == Some(unit.id)).map(|(&(_, place), _)| place);
        let steps = [
            ("+", format!("Give {name} the lowest card"), lowest),
            ("−", format!("Take a card back from {name}"), last),
        ];
        for (sign, label, place) in steps {
            if stepper(ui, sign, &label, place.is_some())
                && let Some(place) = place
            {
                wallet.focus = Some(unit.id);
                wallet.toggle(field, corps, place);
            }
        }
        one_line(ui, format!("Grade {}", bare.grade(values)), theme::sans(11.5), DIM);
    });
    let tried = hovered.filter(|_| wallet.focus == Some(unit.id));
    let best = field
        .corps(corps)
        .and_then(|held| wallet.free(field, corps).next().map(|place| held.hand[place]));
    let tried = tried.or(best.filter(|_| paid == Cp(0)));
    let cp: Cp = [paid, tried.unwrap_or_default()].iter().sum();
    bar(ui, bare, values, ("no CP".to_owned(), DIM), paid == Cp(0));
    if cp > Cp(0) {
        let caption =
            if tried.is_some() { (format!("if {cp}"), DIM) } else { (cp.to_string(), GOLD) };
        bar(ui, Test { cp, ..bare }, values, caption, paid > Cp(0));
    }
}

fn bar(
    ui: &mut Ui,
    test: Test,
    values: &Values,
    (caption, ink): (String, Color32),
    is_in_force: bool,
) {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAR), Sense::hover());
    ui.painter().text(row.left_center(), Align2::LEFT_CENTER, &caption, theme::bold(10.5), ink);
    let (whole, mut spoken) = (row.with_min_x(row.left() + CAPTION), Vec::new());
    let mut left = whole.left();
    for (outcome, colour) in Outcome::ALL.into_iter().zip(BANDS) {
        let odds = test.odds(outcome, values);
        let band =
            Rect::from_x_y_ranges(left..=left + whole.width() * odds.fraction(), whole.y_range());
        ui.painter().rect_filled(
            band,
            0,
            if is_in_force { colour } else { colour.gamma_multiply(0.55) },
        );
        if band.width() > 22.0 {
            let ink =
                theme::legible_on(if is_in_force { colour } else { colour.gamma_multiply(0.7) });
            ui.painter().text(band.center(), Align2::CENTER_CENTER, odds, theme::bold(9.5), ink);
        }
        if odds.fraction() > 0.0 {
            spoken.push(format!("{odds} {}", outcome.title()));
        }
        left = band.right();
    }
    let spoken = format!("{caption}: {}", spoken.join(" · "));
    announce(&response.on_hover_text(&spoken), WidgetType::Label, &spoken);
}
