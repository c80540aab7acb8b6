//! The game that `try-install` builds against the runtime alone.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("usage: game FILE.lootb")?)?;
    let content = lootc::Content::load(&bytes)?;
    let wolf = content.table("wolf").ok_or("no such table")?;
    let mut rng = lootc::ChaCha8::new(7);
    for _ in 0..100 {
        let mut drops = Vec::new();
        wolf.roll_drops(&mut rng, 0.0, &mut drops)?;
        for stack in drops {
            print!("{} {} ", stack.count, stack.item);
        }
        let gold = wolf.roll_gold(&mut rng);
        let xp = content.default_profile().roll_xp(&mut rng, wolf.xp_base(), 0.0);
        println!("{gold} {xp}");
    }
    Ok(())
}
