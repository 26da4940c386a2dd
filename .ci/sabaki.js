// Play and analyse through Sabaki's controller, @sabaki/gtp:  node sabaki.js PYTHON
const assert = require('node:assert')
const {Controller, ControllerStateTracker} = require('@sabaki/gtp')

async function main() {
  const controller = new Controller(process.argv[2], ['-m', 'goext', 'gtp', '--playouts', '2000'])
  const tracker = new ControllerStateTracker(controller)
  controller.start()
  try {
    assert(await tracker.knowsCommand('lz-analyze'))
    const history = [{name: 'set_free_handicap', args: ['C3', 'G7']}, {name: 'play', args: ['W', 'E5']}]
    await tracker.sync({boardsize: [9, 9], komi: 0.5, history})

    // Sabaki ends an analysis with an empty line.
    let lines = 0
    const analysis = await controller.sendCommand({id: 7, name: 'lz-analyze', args: ['B', '5']}, ({line}) => {
      if (line.startsWith('info move ') && ++lines === 3) controller.process.stdin.write('\n')
    })
    assert(!analysis.error && analysis.id === 7 && lines >= 3)

    const reply = await controller.sendCommand({name: 'lz-genmove_analyze', args: ['B', '5']})
    const [, move] = reply.content.match(/\nplay (\w+)$/)
    assert.equal((await controller.sendCommand({name: 'last_move'})).content, `black ${move}`)
    assert.deepEqual(tracker.state.history.at(-1), {name: 'play', args: ['B', move]})

    await tracker.sync({history})
    assert.equal((await controller.sendCommand({name: 'last_move'})).content, 'white E5')
    console.log(`Sabaki's controller got ${lines} lines of analysis, and the move ${move}`)
  } finally {
    await controller.stop()
  }
}

main().catch(error => {
  console.error(error)
  process.exit(1)
})
