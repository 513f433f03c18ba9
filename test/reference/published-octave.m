% Writes published-octave.json: what plain Octave loops give on the bundled examples.
% Run from this directory: octave --no-gui published-octave.m
1;

function theta = student(x, y, code, o)
  m = rows(x);
  if strcmp(code, 'swapped-x-and-y'), [x, y] = deal(y, x); end
  scaled = (!strcmp(o.features, 'raw') || strcmp(code, 'scaled-read-as-raw')) && !strcmp(code, 'not-scaled');
  mu = mean(x);
  sigma = std(x, strcmp(code, 'population-deviation') * 1);
  if scaled, x = (x - mu) ./ sigma; end
  X = [ones(m, 1) * !strcmp(code, 'no-ones'), x];
  H = @(t) X * t;
  if o.logistic && !strcmp(code, 'no-sigmoid'), H = @(t) 1 ./ (1 + exp(-X * t)); end
  theta = zeros(columns(X), 1);
  total = theta;
  stale = H(theta);
  mask = [strcmp(code, 'penalised-intercept'); ones(columns(x), 1)] * o.ridge * !strcmp(code, 'no-penalty');
  for step = 1:o.iterations + strcmp(code, 'one-step-more') - strcmp(code, 'one-step-fewer')
    sums = X' * (H(theta) - y);
    penalty = mask .* theta;
    switch code
      case 'sequential-update'
        for j = 1:numel(theta)
          theta(j) -= o.learningRate / m * (X(:, j)' * (H(theta) - y) + penalty(j));
        end
        continue
      case 'not-multiplied-by-x', sums(:) = sum(H(theta) - y);
      case 'sum-never-reset', total += sums + penalty; sums = total - penalty;
      case 'two-over-m', sums *= 2;
      case 'missing-one-over-m', sums *= m;
      case 'one-over-two-m', sums /= 2;
      case 'wrong-sign', sums = -sums;
      case 'stale-predictions', sums = X' * (stale - y);
    end
    theta -= o.learningRate / m * (sums + penalty);
  end
  if strcmp(o.features, 'converted') && scaled && !strcmp(code, 'scaled-read-as-raw')
    slopes = theta(2:end) ./ sigma';
    theta = [theta(1) - mu * slopes; slopes];
  end
end

function thetas = paths(X, y, H, curvature)
  m = rows(X);
  G = @(t) X' * (H(X * t) - y) / m;
  [descent, heavy, adam, newton, v, u, s] = deal(zeros(columns(X), 1));
  for t = 1:25
    descent -= 0.05 * G(descent);
    v = 0.9 * v + G(heavy);
    heavy -= 0.05 * v;
    g = G(adam);
    u = 0.9 * u + 0.1 * g;
    s = 0.999 * s + 0.001 * g .^ 2;
    adam -= 0.05 * (u / (1 - 0.9 ^ t)) ./ (sqrt(s / (1 - 0.999 ^ t)) + 1e-8);
  end
  for t = 1:2
    newton -= (X' * (curvature(H(X * newton)) .* X) / m) \ G(newton);
  end
  thetas = struct('gradient', descent, 'momentum', heavy, 'adam', adam, 'newton', newton);
end

linear = load('../../examples/small-linear.dat');
logistic = load('../../examples/small-logistic.dat');
result.paths.linear = paths([ones(4, 1), linear(:, 1)], linear(:, 2), @(z) z, @(h) 1);
result.paths.logistic = paths([ones(10, 1), logistic(:, 1)], logistic(:, 2), @(z) 1 ./ (1 + exp(-z)), @(h) h .* (1 - h));

common = {'correct', 'sequential-update', 'not-multiplied-by-x', 'sum-never-reset', 'two-over-m', ...
  'missing-one-over-m', 'one-over-two-m', 'wrong-sign', 'no-ones', 'stale-predictions', 'one-step-more', 'one-step-fewer'};
ridged = {'penalised-intercept', 'no-penalty'};
exercises = {
  false, 'raw', 0, [common, {'swapped-x-and-y', 'scaled-read-as-raw'}];
  false, 'scaled', 2, [common, ridged, {'swapped-x-and-y', 'population-deviation', 'not-scaled'}];
  false, 'converted', 0, {'correct', 'two-over-m', 'population-deviation', 'scaled-read-as-raw', 'not-scaled'};
  true, 'raw', 1, [common, ridged, {'no-sigmoid', 'scaled-read-as-raw'}];
  true, 'scaled', 0, {'correct', 'no-sigmoid', 'population-deviation'}};
result.exercises = {};
for row = exercises'
  o = struct('logistic', row{1}, 'features', row{2}, 'ridge', row{3}, 'learningRate', 0.02, 'iterations', 30);
  data = {linear, logistic}{1 + o.logistic};
  for code = row{4}
    o.thetas.(code{1}) = sprintf('%.7e ', student(data(:, 1), data(:, 2), code{1}, o));
  end
  result.exercises{end + 1} = o;
end
file = fopen('published-octave.json', 'w');
fputs(file, jsonencode(result));
fclose(file);
