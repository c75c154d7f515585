// As replay.c, through the C# binding.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Boomlab;

class Level : IWorld
{
    static readonly Vec3[] Lows = { new Vec3(-20, -1, -20), new Vec3(-1, 0, 1.2f) };
    static readonly Vec3[] Highs = { new Vec3(20, 0, 20), new Vec3(7, 6, 9.2f) };

    static bool IsSeen(ref Query query, int box) { return (query.Layers & Layers.Occluder) != 0 && !query.Excludes((ulong)box); }

    static float Beyond(float at, float low, float high) { return at - Math.Min(Math.Max(at, low), high); }

    // The gap between a box and the query's centre after `travel` metres, and the way out of the box.
    static float Gap(int box, ref Query query, float travel, ref Vec3 away)
    {
        var x = Beyond(query.Origin.X + query.Direction.X * travel, Lows[box].X, Highs[box].X);
        var y = Beyond(query.Origin.Y + query.Direction.Y * travel, Lows[box].Y, Highs[box].Y);
        var z = Beyond(query.Origin.Z + query.Direction.Z * travel, Lows[box].Z, Highs[box].Z);
        var length = (float)Math.Sqrt(x * x + y * y + z * z);
        if (length > 0) away = new Vec3(x / length, y / length, z / length);
        return length;
    }

    static bool Offer(ref Hit hit, bool found, float distance, Vec3 normal, int box)
    {
        if (!found || distance < hit.Distance) { hit.Distance = distance; hit.Normal = normal; hit.Object = (ulong)box; }
        return true;
    }

    public bool Nearest(ref Query query, ref Hit hit)
    {
        var found = false;
        for (var box = 0; box < Lows.Length; box++)
        {
            var away = new Vec3(0, 1, 0);
            var distance = Gap(box, ref query, 0, ref away);
            if (IsSeen(ref query, box) && distance < query.Radius) found = Offer(ref hit, found, distance, away, box);
        }
        return found;
    }

    public bool Sweep(ref Query query, ref Hit hit)
    {
        var found = false;
        for (var box = 0; box < Lows.Length; box++)
        {
            Vec3 away = new Vec3(0, 1, 0), way = query.Direction;
            float travel = 0, clear = Gap(box, ref query, 0, ref away) - query.Radius;
            if (!IsSeen(ref query, box) || clear <= 0) continue;
            do
            {
                var closing = -(away.X * way.X + away.Y * way.Y + away.Z * way.Z);
                travel = closing > 0 ? travel + clear / closing : float.PositiveInfinity;
                if (travel <= query.Length) clear = Gap(box, ref query, travel, ref away) - query.Radius;
            } while (travel <= query.Length && clear > 1e-5f);
            if (travel <= query.Length) found = Offer(ref hit, found, travel, away, box);
        }
        return found;
    }

    public bool Mover(ref Query query, uint index, ref Mover mover) { return false; }
}

static class Replay
{
    static int Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        try
        {
            using (var camera = new BoomlabCamera(File.ReadAllText(arguments[0])))
            {
                var level = new Level();
                Console.WriteLine("camera_x,camera_y,camera_z,d,fov");
                foreach (var row in File.ReadLines(arguments[1]).Skip(1).Select(line => line.Split(',').Select(float.Parse).ToArray()))
                {
                    var input = new BoomlabInput { Flags = InputFlags.HasFacing, Feet = new Vec3(row[1], row[2], row[3]), Facing = row[4], Yaw = row[5], Pitch = row[6] };
                    var frame = camera.Update(level, input, 1f / 60);
                    Console.WriteLine("{0},{1},{2},{3},{4}", frame.Eye.X, frame.Eye.Y, frame.Eye.Z, frame.Distance, frame.Fov);
                }
            }
            return 0;
        }
        catch (BoomlabException error)
        {
            Console.Error.WriteLine("error: " + error.Message);
            return 2;
        }
    }
}
