from goext.playout._runner import Runner as Runner
